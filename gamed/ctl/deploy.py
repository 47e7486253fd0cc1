"""Where the files of deploy/ are. setup.py copies them into a wheel's package."""

from gamed.compiled import ROOT, is_checkout

DEPLOY = ROOT / ("deploy" if is_checkout() else "gamed/deploy")
