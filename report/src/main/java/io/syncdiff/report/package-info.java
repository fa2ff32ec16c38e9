/**
 * Writes a result as text, JSON, JUnit XML and HTML. Uses the model package only; touches no file outside the folder
 * that it is given, and opens no connections or threads.
 */
@NullMarked
package io.syncdiff.report;

import org.jspecify.annotations.NullMarked;
