import os
import shutil
from types import SimpleNamespace

import pytest
import trustme


@pytest.fixture
def program():
    """Finds one that CI installs."""

    def find(name):
        if path := shutil.which(name, path=f"{os.environ['PATH']}:/usr/sbin"):
            return path
        return (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")

    return find


@pytest.fixture
def issue(tmp_path):
    """Writes a new certificate for localhost, with a link in its chain, over the last one."""

    def write():
        root = trustme.CA()
        leaf = root.create_child_ca().issue_cert("localhost", "127.0.0.1")
        chain, key = tmp_path / "chain.pem", tmp_path / "key.pem"
        chain.write_bytes(b"".join(link.bytes() for link in leaf.cert_chain_pems))
        leaf.private_key_pem.write_to_path(key)
        settings = f'tls.certificate = "{chain}"\ntls.key = "{key}"\n'
        return SimpleNamespace(root=root, chain=chain, key=key, settings=settings)

    return write
