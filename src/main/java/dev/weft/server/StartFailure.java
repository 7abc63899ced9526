package dev.weft.server;

import static java.util.stream.Collectors.joining;

import dev.weft.platform.net.InvalidValue;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.bind.UnboundConfigurationPropertiesException;
import org.springframework.boot.web.server.PortInUseException;
import org.yaml.snakeyaml.error.MarkedYAMLException;

/** Explains why Weft could not start: in one line if an operator can fix the cause, or else with a stack trace. */
public final class StartFailure {

    private StartFailure() {}

    public static String explain(Throwable failure) {
        List<Throwable> causes =
                Stream.iterate(failure, Objects::nonNull, Throwable::getCause).toList();
        Throwable root = causes.get(causes.size() - 1);
        if (root instanceof UnboundConfigurationPropertiesException unknown) {
            return "there is no such setting: "
                    + unknown.getUnboundProperties().stream()
                            .map(setting -> setting.getName().toString())
                            .collect(joining(", "));
        }
        if (root instanceof MarkedYAMLException yaml) {
            // The parser's own message quotes the line, which may hold a secret.
            return "a settings file is not valid YAML at line "
                    + (yaml.getProblemMark().getLine() + 1) + ": " + yaml.getProblem();
        }
        for (Throwable cause : causes) {
            if (cause instanceof BindException binding) {
                return binding.getName() + ": " + root.getMessage();
            }
            if (cause instanceof SQLException) {
                return "the database cannot be used: " + cause.getMessage();
            }
            if (cause instanceof InvalidValue || cause instanceof PortInUseException) {
                return String.valueOf(cause.getMessage());
            }
        }
        StringWriter trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        return trace.toString();
    }
}
