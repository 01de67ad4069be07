from engine.lab.puzzles.cli import mine_puzzles

mine_puzzles()
