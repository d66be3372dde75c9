# Writes a C++ file that holds a hash of the pass plugin.
#
#   cmake -DPLUGIN=jlm-pass-plugin.so -DOUTPUT=Fingerprint.cpp -P Fingerprint.cmake

file(SHA256 ${PLUGIN} hash)
string(SUBSTRING ${hash} 0 16 hash)
file(WRITE ${OUTPUT} "#include \"tools/jlc/Installation.hpp\"

const std::string_view jlm::jlc::Fingerprint = \"${hash}\";
")
