# CPack runs this on the staged tree, just before packing it: what one kind of package alone needs.

function(run)
  execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

function(follow_debian_conventions prefix)
  run(gzip -9 --no-name ${prefix}/share/man/man1/judge.1)
  file(RENAME ${prefix}/share/zsh/site-functions ${prefix}/share/zsh/vendor-completions)
  file(COPY_FILE ${prefix}/share/doc/judge/LICENSE ${prefix}/share/doc/judge/copyright)
endfunction()

# Copies the notice of the Debian package that `library` came from, if it came from one.
function(copy_notice library folder)
  file(REAL_PATH ${library} real)
  # Debian records some libraries under /lib and others under /usr/lib.
  string(REGEX REPLACE "^/usr" "" real ${real})
  execute_process(COMMAND dpkg-query --search *${real} OUTPUT_VARIABLE owner ERROR_QUIET)
  if(owner MATCHES "^([^:]+):")
    file(COPY_FILE /usr/share/doc/${CMAKE_MATCH_1}/copyright ${folder}/${CMAKE_MATCH_1})
  else()
    message(WARNING "Add the licence of ${library} before you distribute the tarball.")
  endif()
endfunction()

# Puts every shared library but the C library's own into lib/judge, and points the programs at it.
function(bundle_libraries prefix)
  set(notices ${prefix}/share/doc/judge/bundled)
  file(MAKE_DIRECTORY ${prefix}/lib/judge ${notices})
  file(GLOB programs ${prefix}/bin/* ${prefix}/libexec/judge/*)
  foreach(program IN LISTS programs)
    file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${program} RESOLVED_DEPENDENCIES_VAR libraries
         PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|pthread|resolv|rt)\\.so")
    if(NOT libraries)
      continue()
    endif()
    foreach(library IN LISTS libraries)
      cmake_path(GET library FILENAME name)
      file(COPY_FILE ${library} ${prefix}/lib/judge/${name})
      copy_notice(${library} ${notices})
    endforeach()
    cmake_path(GET program PARENT_PATH folder)
    file(RELATIVE_PATH to_libraries ${folder} ${prefix}/lib/judge)
    # RPATH, unlike RUNPATH, also serves the libraries' own dependencies.
    run(patchelf --force-rpath --set-rpath $ORIGIN/${to_libraries} ${program})
  endforeach()
endfunction()

set(staged ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX})
if(CPACK_GENERATOR STREQUAL "DEB")
  follow_debian_conventions(${staged})
else()
  bundle_libraries(${staged})
endif()
