package dev.weft.server;

import static java.util.Objects.requireNonNull;

import dev.weft.platform.site.SiteFinding;
import dev.weft.server.check.SiteCheck;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.config.ConfigDataEnvironmentPostProcessor;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.env.SpringApplicationJsonEnvironmentPostProcessor;
import org.springframework.core.env.ConfigurableEnvironment;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code weft check}. */
@Command(
        name = "check",
        description = "Check a site's settings against its database and its devices, and change nothing.")
public final class CheckCommand implements Callable<Integer> {
    @Mixin
    private ServeOptions options = new ServeOptions();

    @Option(names = "--offline", description = "Read neither the devices nor the database.")
    private boolean offline;

    @Spec
    private @Nullable CommandSpec spec;

    @Override
    public Integer call() {
        List<SiteFinding> unreadable = options.checkFiles();
        List<SiteFinding> findings = unreadable.isEmpty() ? SiteCheck.ofEverything(environment(), offline) : unreadable;
        PrintWriter out = requireNonNull(spec).commandLine().getOut();
        findings.forEach(out::println);
        String scope = offline ? "the settings" : "the settings, the database and the devices";
        out.println((findings.isEmpty()
                        ? "No findings"
                        : findings.size() == 1 ? "1 finding" : findings.size() + " findings")
                + " in " + (unreadable.isEmpty() ? scope + "." : "the files. Nothing else was checked."));
        out.flush();
        return findings.isEmpty() ? 0 : 1;
    }

    /** Loads the settings in the same way as {@code serve}. */
    private ConfigurableEnvironment environment() {
        ConfigurableEnvironment environment = Server.environment(options.overrides());
        ConfigurationPropertySources.attach(environment);
        new SpringApplicationJsonEnvironmentPostProcessor().postProcessEnvironment(environment, null);
        ConfigDataEnvironmentPostProcessor.applyTo(environment);
        return environment;
    }
}
