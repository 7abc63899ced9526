/**
 * The command-line client. It knows the REST API through {@code cli/commands.txt}. It is packaged on its own as
 * weft-cli.jar, so it may use only {@code platform.net}, picocli, Jackson and OkHttp.
 */
@NullMarked
package dev.weft.cli;

import org.jspecify.annotations.NullMarked;
