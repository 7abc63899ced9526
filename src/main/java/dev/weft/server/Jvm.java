package dev.weft.server;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.management.JMException;
import javax.management.ObjectName;

/** Fits the JVM to Weft, since a jar cannot bring flags of its own. What the operator has set stays. */
public final class Jvm {
    private static final String DATATYPES = "javax.xml.datatype.DatatypeFactory";
    private static final int FEW_CORES = 2;

    private Jvm() {}

    public static void tune() {
        // Otherwise every timer that the engine sets searches all jars for another implementation.
        System.getProperties()
                .putIfAbsent(DATATYPES, "com.sun.org.apache.xerces.internal.jaxp.datatype.DatatypeFactoryImpl");
        if (Runtime.getRuntime().availableProcessors() <= FEW_CORES
                && ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                        .noneMatch(flag -> flag.contains("Tiered"))) {
            keepToQuickCompiler();
        }
    }

    /** On so few cores the optimising compiler takes two fifths of them for many minutes, and just when there is work. */
    private static void keepToQuickCompiler() {
        try {
            Path directives =
                    Files.writeString(Files.createTempFile("weft", ".json"), "[{match: \"*.*\", c2: {Exclude: true}}]");
            ManagementFactory.getPlatformMBeanServer()
                    .invoke(
                            new ObjectName("com.sun.management:type=DiagnosticCommand"),
                            "compilerDirectivesAdd",
                            new Object[] {new String[] {directives.toString()}},
                            new String[] {String[].class.getName()});
            Files.delete(directives);
        } catch (IOException | JMException notHotSpot) {
            System.err.println("Weft runs with the JVM's own choice of compiler: " + notHotSpot);
        }
    }
}
