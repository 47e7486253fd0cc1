from tests.loopback import pytest_pyfunc_call, serve, server

__all__ = ["pytest_pyfunc_call", "serve", "server"]
