/** The command line's client. It knows the REST API, through {@code cli/commands.txt}, and nothing of the server. */
@NullMarked
package dev.weft.cli;

import org.jspecify.annotations.NullMarked;
