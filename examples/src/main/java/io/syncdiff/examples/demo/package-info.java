/** What {@code bin/demo} runs. Touches only the throwaway servers that it starts, and the folder that it is given. */
@NullMarked
package io.syncdiff.examples.demo;

import org.jspecify.annotations.NullMarked;
