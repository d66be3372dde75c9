#pragma once

/// \file
/// The version, for the preprocessor.

/// The version of these headers. The build takes the project's version from this line.
#define JLM_VERSION "0.1.0"
