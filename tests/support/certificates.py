import shutil
import subprocess

from tests.support.needs import missing


def self_signed(folder):
    """Makes a certificate for 127.0.0.1 in the folder. Gives its file and its key's."""
    if not shutil.which("openssl"):
        missing("openssl")
    certificate, key = folder / "certificate.pem", folder / "key.pem"
    making = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*making.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    return certificate, key
