package dev.weft.sandbox;

import dev.weft.sandbox.ndfc.HandMade;
import dev.weft.sandbox.ndfc.NdfcSimulator;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The demo site's frontend fabric, as {@code demo-site.yaml} declares it, with what its provider made by hand. */
final class DemoFabric {

    static final String PROVISIONING = "provisioning-net1";
    static final String MANAGEMENT = "admin-net2";
    static final int HAND_MADE = 20;

    private DemoFabric() {}

    static String handMadeVrf(int n) {
        return "hand-made-%02d".formatted(n);
    }

    static NdfcSimulator start(int port, Path file, Duration deployTime, List<String> leaves) throws IOException {
        Map<String, String> roles = new LinkedHashMap<>();
        IntStream.rangeClosed(1, 2).forEach(n -> roles.put("spine" + n, "spine"));
        leaves.forEach(leaf -> roles.put(leaf, "leaf"));
        IntStream.rangeClosed(1, 4)
                .forEach(n -> Stream.of("a", "b").forEach(side -> roles.put("border" + n + side, "border")));
        NdfcSimulator fabric = new NdfcSimulator(port, file, deployTime, roles);

        for (HandMade own : List.of(
                new HandMade("admin", 3950, List.of(), null, List.of("172.31.0.1/24", "172.31.64.1/18"), 0),
                new HandMade("provisioning", 3954, List.of(), null, List.of("172.31.128.1/18"), 0),
                new HandMade("outside-infra", 3958, List.of(), null, List.of("172.31.2.1/24"), 0))) {
            fabric.preload(own);
            fabric.spread(own.vrf(), leaves);
        }
        fabric.relayDhcp(PROVISIONING, "172.31.0.20");
        for (int n = 1; n <= HAND_MADE; n++) {
            fabric.preload(new HandMade(
                    handMadeVrf(n),
                    3800 + 4 * (n - 1),
                    List.of("border1a", "border1b"),
                    1000 + n,
                    List.of("10.200." + n + ".1/24"),
                    2));
        }
        return fabric;
    }
}
