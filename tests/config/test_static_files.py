from config import static_files


def test_files_that_a_cache_cleaner_deleted_are_collected_again(tmp_path, monkeypatch):
    monkeypatch.setattr(static_files, "_ASKED_FOR_BY_PAGES", ())
    static_files._collect(root := tmp_path / "static")
    (root / "dist/site.css").unlink()
    static_files._collect(root)
    assert (root / "dist/site.css").is_file()
