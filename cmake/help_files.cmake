# The man page and the completion scripts, which the program writes, and the manual.
install(FILES README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/laglab)
install(DIRECTORY docs reports scenarios DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/laglab)

if(CMAKE_CROSSCOMPILING)
  return()
endif()

function(laglab_help_file kind name folder)
  set(path ${PROJECT_BINARY_DIR}/help/${name})
  # With the program itself, so that building that one target is enough for an install.
  add_custom_command(TARGET laglab POST_BUILD COMMAND laglab generate ${kind} > ${path}
    BYPRODUCTS ${path} VERBATIM)
  install(FILES ${path} DESTINATION ${folder})
endfunction()

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/help)
laglab_help_file(man laglab.1 ${CMAKE_INSTALL_MANDIR}/man1)
laglab_help_file(bash laglab ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
laglab_help_file(fish laglab.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
# Debian's zsh reads vendor-completions under /usr, and site-functions under /usr/local.
laglab_help_file(zsh _laglab ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
install(FILES ${PROJECT_BINARY_DIR}/help/_laglab
  DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
