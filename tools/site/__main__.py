"""Build the course as static files, which any web server can host."""

import argparse
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from zlib import crc32

from sphinx.cmd.build import build_main

from helpers.live.widget import HERE as LIVE
from helpers.live.widget import read
from tools import build
from tools.site import downloads, pages

HERE = Path(__file__).parent
SCRIPTS = ["labs.js", "answers.js", "python.js", "exercises.js", "page.js"]
HIDDEN = shutil.ignore_patterns(".*")
MANIFEST = ".course-site"  # lists what a build wrote, so that the next one replaces only that


def make_site(work: Path) -> Path:
    """Write Sphinx's sources into `work`, and return the folder of the finished site."""
    files, static, site = work / "files", work / "static", work / "site"
    shutil.copytree(HERE / "text", work, dirs_exist_ok=True)
    shutil.copy(HERE / "conf.py", work)
    for folder in files / "figures", files / "notebooks", static:
        folder.mkdir(parents=True)
    shutil.copytree(build.NOTEBOOKS / "homework", files / "homework", ignore=HIDDEN)
    has_python = downloads.fetch_python_and_font(files, static)
    wheel = downloads.make_wheel(files)

    def write_page(source: Path) -> str:
        shutil.copy(build.notebook_of(source), files / "notebooks")
        page = pages.lesson(source, files, has_python)
        (work / f"{source.stem}.md").write_text(page, "utf-8")
        print(f"Drew {source.stem}", flush=True)
        return page

    with ThreadPoolExecutor(os.cpu_count()) as pool:  # each lesson runs in a kernel of its own
        written = list(pool.map(write_page, build.SOURCES))
    pages.fill_in(work / "index.md", lab=pages.first_lab(written[2]))
    pages.fill_in(work / "notebooks.md", wheel=wheel)

    script = read(LIVE / "screen.js", *(HERE / "static" / name for name in SCRIPTS))
    script = pages.exercises_as_script(written) + script
    styles = read(LIVE / "screen.css", HERE / "static/site.css") + downloads.FONT_FACE * has_python
    (static / "course.js").write_text(script, "utf-8")
    (static / "course.css").write_text(styles, "utf-8")
    version = f"-Ascript_version={crc32(script.encode())}"
    if build_main(["-q", "-W", version, "-d", str(work / "doctrees"), str(work), str(site)]):
        sys.exit("Sphinx found the faults above, so the site was not written.")
    return site


def publish(site: Path, folder: Path) -> None:
    """Replace the files of an earlier build. Others, such as CNAME or .git, stay."""
    manifest = folder / MANIFEST
    earlier = manifest.read_text("utf-8").splitlines() if manifest.exists() else []
    for path in folder.rglob("*"):
        if path.relative_to(folder).as_posix() in earlier:
            path.unlink()
    names = [path.relative_to(site).as_posix() for path in site.rglob("*") if path.is_file()]
    manifest.write_text("\n".join(sorted(names)), "utf-8")
    shutil.copytree(site, folder, dirs_exist_ok=True)


def main() -> None:
    parser = argparse.ArgumentParser("python run.py site", description=__doc__)
    parser.add_argument("folder", type=Path, help="a new or empty one, or an earlier build")
    folder = parser.parse_args().folder.expanduser()
    if stale := [
        source.stem for source in build.SOURCES + build.SHEETS if not build.is_current(source)
    ]:
        sys.exit(f"{stale[0]} differs from its source. First run: python run.py build")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.glob("[!.]*")) and not (folder / MANIFEST).exists():
            sys.exit(f"{folder} holds other files. Name a new or empty folder.")
        with TemporaryDirectory() as work:
            publish(make_site(Path(work)), folder)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"The site was not built. {error}")
    print(f'Done. To look at it, run: python -m http.server --bind 127.0.0.1 -d "{folder}"')


if __name__ == "__main__":
    main()
