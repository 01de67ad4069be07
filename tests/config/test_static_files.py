import threading
from concurrent.futures import ThreadPoolExecutor

from config import static_files


def test_files_that_a_cache_cleaner_deleted_are_collected_again(tmp_path, monkeypatch):
    monkeypatch.setattr(static_files, "_ASKED_FOR_BY_PAGES", ())
    static_files._collect(root := tmp_path / "static")
    (root / "dist/site.css").unlink()
    static_files._collect(root)
    assert (root / "dist/site.css").is_file()


def test_the_requests_of_one_page_collect_deleted_files_once(tmp_path, monkeypatch):
    together, compressed = threading.Barrier(4), []
    monkeypatch.setattr(static_files, "_ASKED_FOR_BY_PAGES", ("dist/site.css",))
    monkeypatch.setattr(
        static_files.Compressor, "compress", lambda _, path: compressed.append(path)
    )

    def collect(_):
        together.wait()
        static_files._collect(tmp_path / "static")

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(collect, range(4)))
    assert len(compressed) == 1
