# The options that all of our code is compiled with.
function(laglab_compile_options target)
  # Fused multiply-add would make results depend on the processor.
  target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wnon-virtual-dtor
    -Wold-style-cast -Woverloaded-virtual -Wimplicit-fallthrough -Wno-missing-field-initializers
    $<$<BOOL:${LAGLAB_STRICT}>:-Werror>)
endfunction()
