# Lets a program that links jlm load plugins. They take jlm's code from the program, so it must have
# all of that, and export it.
function(jlm_host_plugins program)
  set_property(TARGET ${program} PROPERTY ENABLE_EXPORTS ON)
  foreach(name rvsdg dialect frontend transforms backend driver check)
    # A library has the first name where it is built, and the second where it is installed.
    set_target_properties(${program} PROPERTIES LINK_LIBRARY_OVERRIDE_jlm-${name} WHOLE_ARCHIVE
                                                LINK_LIBRARY_OVERRIDE_jlm::${name} WHOLE_ARCHIVE)
  endforeach()
endfunction()
