package dev.weft.service.underlay.sheet;

import static java.util.stream.Collectors.joining;

import dev.weft.platform.net.CableEndpoint;
import dev.weft.service.underlay.FabricLayout;
import java.util.Collection;
import java.util.stream.Stream;

/** Writes a plan's cables in Graphviz's DOT format. The names in a plan contain nothing that needs escaping. */
public final class Graphviz {
    private static final String SWITCH_IMAGE = "cumulus-vx-5.16.1";
    private static final String SERVER_IMAGE = "generic/ubuntu2404";

    private Graphviz() {}

    /** Writes only the edges, which is what NetQ's topology validation expects. */
    public static String forNetq(FabricLayout plan) {
        return graph(plan, Stream.empty());
    }

    /** NVIDIA Air also requires a declaration of each device, with its image. */
    public static String forAir(FabricLayout plan) {
        return graph(
                plan,
                Stream.of(
                                nodes(plan.design().spineNames(), "spine", SWITCH_IMAGE),
                                nodes(plan.design().leafNames(), "leaf", SWITCH_IMAGE),
                                nodes(plan.cablesByServer().keySet(), "host", SERVER_IMAGE))
                        .flatMap(lines -> lines));
    }

    private static Stream<String> nodes(Collection<String> names, String function, String image) {
        return names.stream().map(name -> "\"%s\" [function=\"%s\" os=\"%s\"]".formatted(name, function, image));
    }

    private static String graph(FabricLayout plan, Stream<String> nodes) {
        return Stream.concat(
                        nodes, plan.cables().stream().map(cable -> end(cable.upper()) + " -- " + end(cable.lower())))
                .collect(joining("\n  ", "graph \"" + plan.design().name() + "\" {\n  ", "\n}\n"));
    }

    private static String end(CableEndpoint endpoint) {
        return '"' + endpoint.device() + "\":\"" + endpoint.port() + '"';
    }
}
