import shutil
import subprocess

import pytest


@pytest.fixture(scope="session")
def libreoffice(tmp_path_factory):
    """Saves workbooks again in another format, as `soffice --convert-to` names it."""
    if not shutil.which("soffice"):
        pytest.skip("no LibreOffice")
    profile = tmp_path_factory.mktemp("libreoffice").as_uri()

    def convert(paths, to):
        folder = tmp_path_factory.mktemp("saved")
        start = ["soffice", f"-env:UserInstallation={profile}", "--headless", "--convert-to", to]
        subprocess.run([*start, "--outdir", folder, *paths], check=True, capture_output=True)
        return [folder / f"{path.stem}.{to.partition(':')[0]}" for path in paths]

    return convert
