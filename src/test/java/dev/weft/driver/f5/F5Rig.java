package dev.weft.driver.f5;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.domain.firewall.FirewallPolicy;
import dev.weft.domain.firewall.FirewallRule;
import dev.weft.domain.firewall.HandoffLink;
import dev.weft.platform.device.Tls;
import dev.weft.platform.net.Asn;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.InterfaceAddress;
import dev.weft.platform.net.Ip;
import dev.weft.platform.net.Range;
import dev.weft.platform.net.Rule;
import dev.weft.platform.net.SwitchName;
import dev.weft.platform.net.VlanId;
import dev.weft.platform.site.BorderPair;
import dev.weft.platform.site.Outside;
import dev.weft.sandbox.f5.F5Simulator;
import dev.weft.testing.OpenFence;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Provides the driver, a simulated BIG-IP, and policies for VPCs that all have the same subnet. */
abstract class F5Rig {
    static final Cidr SUBNET = Cidr.of("10.0.1.0/24");
    static final String OFFICE = "198.51.100.0/24";
    static final String VPC = "weft_000000000001";
    static final FirewallRule OUT = outbound(null, null, null);
    static final FirewallRule IN = inbound(Rule.Protocol.TCP, OFFICE, "8000-8100");

    private static final Outside OUTSIDE = new Outside(F5Simulator.UPLINK, null, List.of());

    /** Every request that has been posted to AS3. */
    final List<JsonNode> posted = new CopyOnWriteArrayList<>();

    F5Simulator device;
    F5Driver driver;

    static FirewallRule outbound(
            Rule.@Nullable Protocol protocol, @Nullable String destination, @Nullable String ports) {
        return new FirewallRule(
                Rule.Action.ALLOW,
                FirewallRule.Zone.HANDOFF,
                FirewallRule.Zone.OUTSIDE,
                SUBNET,
                destination == null ? null : Cidr.of(destination),
                protocol,
                ports == null ? null : Range.of(ports),
                null,
                null,
                null);
    }

    static FirewallRule inbound(Rule.@Nullable Protocol protocol, String source, @Nullable String ports) {
        return new FirewallRule(
                Rule.Action.ALLOW,
                FirewallRule.Zone.OUTSIDE,
                FirewallRule.Zone.HANDOFF,
                Cidr.of(source),
                Cidr.of("198.18.0.9/32"),
                protocol,
                ports == null ? null : Range.of(ports),
                List.of(Ip.of("10.0.1.5"), Ip.of("10.0.1.6")),
                null,
                "the words of a tenant");
    }

    /** Adds rules that allow DNS to the site's DNS server, and deny all other traffic to it. */
    static FirewallRule[] withDns(FirewallRule... rules) {
        List<FirewallRule> all = new ArrayList<>();
        for (Rule.Action action : List.of(Rule.Action.ALLOW, Rule.Action.DENY)) {
            boolean allows = action == Rule.Action.ALLOW;
            all.add(new FirewallRule(
                    action,
                    FirewallRule.Zone.HANDOFF,
                    FirewallRule.Zone.SERVICES,
                    Cidr.ANY,
                    Cidr.of("172.31.2.53/32"),
                    allows ? Rule.Protocol.UDP : null,
                    allows ? Range.of("53") : null,
                    null,
                    null,
                    null));
        }
        all.addAll(List.of(rules));
        return all.toArray(FirewallRule[]::new);
    }

    static FirewallPolicy policy(int n, FirewallRule... rules) {
        List<HandoffLink> links = Stream.of(0, 1)
                .map(side -> new HandoffLink(
                        "1." + (side + 1),
                        new VlanId(10 + n),
                        InterfaceAddress.of("100.126.%d.%d/30".formatted(n, 4 * side + 2)),
                        new Asn(65100),
                        new SwitchName("border" + side),
                        "swp49",
                        InterfaceAddress.of("100.126.%d.%d/30".formatted(n, 4 * side + 1)),
                        new Asn(65000)))
                .toList();
        return new FirewallPolicy(
                "weft_00000000000" + n,
                2000 + n,
                links,
                Ip.of("198.18.0." + n),
                rules.length == 0 ? List.of() : List.of(SUBNET),
                List.of(rules));
    }

    static F5Driver driverFor(String url, @Nullable String logProfile, String... tags) {
        List<BorderPair> pairs = Stream.of(tags)
                .map(range -> new BorderPair(
                        "pair" + range,
                        Range.of(range),
                        List.of(new BorderPair.Link("leaf" + range, "swp49", "1.1", List.of()))))
                .toList();
        return new F5Driver(
                new F5Settings(url, "weft", "simulated", "tmos", logProfile, new Tls(null, null, null)),
                OUTSIDE,
                pairs);
    }

    @BeforeEach
    void start(@TempDir Path directory) throws IOException {
        startFrom(directory.resolve("firewall.jsonl"));
    }

    void startFrom(Path file) throws IOException {
        device = new F5Simulator(0, file, Duration.ZERO);
        device.watchDeclarations(posted::add);
        driver = driverFor(device.url(), null);
    }

    @AfterEach
    void stop() throws IOException {
        device.close();
    }

    JsonNode applied(FirewallPolicy policy) {
        driver.apply(policy, new OpenFence());
        assertThat(driver.differences(policy)).isEmpty();
        return device.report().state();
    }

    /** @param body JSON with single quotes */
    void byHand(String method, String path, String body) {
        device.editByHand(method, path, body.replace('\'', '"'));
    }

    /** Returns where a connection from a server of the first VPC ends up. */
    String fromVpc(String protocol, String destination, int port) {
        return new Packets(device.report().state()).send(VPC, protocol, "10.0.1.5", destination, port);
    }

    /** Returns where a connection to the public address ends up. */
    String fromOutside(String protocol, String source, int port) {
        return new Packets(device.report().state()).send(F5Simulator.UPLINK, protocol, source, "198.18.0.9", port);
    }
}
