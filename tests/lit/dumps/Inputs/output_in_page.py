"""Prints the output IR that a page on standard input holds for its first function."""

import base64
import json
import re
import sys
import zlib

packed = re.findall(r'<script id="data-0"[^>]*>([^<]*)', sys.stdin.read())[0]
function = json.loads(zlib.decompress(base64.b64decode(packed + "==")))
print(*function["output"][0]["lines"], sep="\n")
