package dev.weft;

import static java.util.Objects.requireNonNullElse;

import dev.weft.sandbox.SandboxCommand;
import dev.weft.sandbox.SimulateCommand;
import dev.weft.server.Jvm;
import dev.weft.server.ServeCommand;
import dev.weft.server.StartFailure;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The {@code weft} command. */
@Command(
        name = "weft",
        description = "An open network manager for GPU clouds.",
        mixinStandardHelpOptions = true,
        scope = CommandLine.ScopeType.INHERIT,
        versionProvider = Weft.Version.class,
        subcommands = {SandboxCommand.class, ServeCommand.class, SimulateCommand.class})
public final class Weft {

    private Weft() {}

    public static void main(String[] args) {
        Jvm.tune();
        int status = new CommandLine(new Weft())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    command.getErr()
                            .println("weft " + command.getCommandName() + " cannot start: "
                                    + StartFailure.explain(failure));
                    return 1;
                })
                .execute(args);
        // On success the server's own threads keep the JVM alive.
        if (status != 0) {
            System.exit(status);
        }
    }

    static final class Version implements CommandLine.IVersionProvider {

        @Override
        public String[] getVersion() {
            return new String[] {
                "Weft " + requireNonNullElse(Weft.class.getPackage().getImplementationVersion(), "(unpackaged)")
            };
        }
    }
}
