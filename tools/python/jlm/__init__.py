"""Study, rewrite and draw the RVSDG of a program.

    program = jlm.compile_source("int twice(int x) { return x + x; }")
    report = program.run("O2")
    for node in program["twice"].walk():
        print(node)
"""

from ._jlm import *  # noqa: F401, F403
from ._jlm import __version__ as __version__  # noqa: F401

# The compiled part has made the first three.
from . import analysis as analysis, steps as steps, terms as terms  # noqa: F401
from . import facts as facts, ops as ops  # noqa: F401
from . import _plugin  # noqa: F401
from ._errors import *  # noqa: F401, F403
from ._passes import *  # noqa: F401, F403
from ._records import *  # noqa: F401, F403
