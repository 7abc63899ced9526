package dev.weft.sandbox.nvue;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.platform.net.CableEndpoint;
import dev.weft.sandbox.sim.Call;
import dev.weft.sandbox.sim.FabricSimulator;
import dev.weft.sandbox.sim.HandMade;
import dev.weft.sandbox.sim.Journal;
import dev.weft.sandbox.sim.PortState;
import dev.weft.sandbox.sim.Response;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Simulates a fabric's switches, each under a URL path that starts with its name. Every second switch runs Cumulus
 * Linux 5.16, and the others run 5.11 or 5.14.
 */
public final class NvueSimulator extends FabricSimulator {
    private static final Pattern PATH =
            Pattern.compile("/([^/]+)/nvue_v1/(vrf/default/router/bgp/neighbor|interface/eth0|[a-z]*)/?([0-9]*)");
    private static final List<Integer> RELEASES = List.of(16, 11, 16, 14);

    private final Map<String, Switch> switches = new LinkedHashMap<>();
    private final Map<String, HandMade> handMade = new HashMap<>();
    private final ByHand byHand = new ByHand(switches);
    private final Journal<ObjectNode> journal;
    private final Duration reload;
    private UnaryOperator<String> inTransit = body -> body;
    private BinaryOperator<String> sessions = this::session;
    private long applies;

    /** @param roce whether the switches start configured for RoCE */
    public NvueSimulator(int port, Path file, Duration reload, List<String> names, boolean roce) throws IOException {
        super(port);
        this.journal = new Journal<>(file, ObjectNode.class);
        this.reload = reload;
        for (String name : names) {
            Switch device = new Switch(name, RELEASES.get(switches.size() % RELEASES.size()), journal);
            if (device.applied().isEmpty()) {
                ByHand.unpack(device);
                if (!name.startsWith("spine")) {
                    ByHand.underlay(device, switches.size(), roce);
                }
                if (name.startsWith("leaf")) {
                    ByHand.multihoming(device);
                }
            }
            switches.put(name, device);
        }
        listen();
    }

    @Override
    protected Response handle(Call call) {
        return handle(call, false);
    }

    private Response handle(Call call, boolean refused) {
        Matcher path = PATH.matcher(call.path());
        Switch device = path.matches() ? switches.get(path.group(1)) : null;
        if (device == null
                || isBroken(device.name, "")
                || !BASIC_LOGIN.equals(call.headers().get("Authorization"))) {
            return new Response(device == null ? 404 : isBroken(device.name, "") ? 502 : 401, "<html>nginx</html>");
        }
        String id = path.group(3);
        JsonNode applied = device.applied();
        try {
            JsonNode body = Trees.JSON.readTree(inTransit.apply(call.body()));
            return switch (call.method() + " " + path.group(2) + (id.isEmpty() ? "" : "/")) {
                case "GET system" ->
                    Response.ok(Trees.of(
                            device.minor < 14
                                    ? "{'product-release': '5.%d.0'}"
                                    : "{'version': {'product-release': '5.%d.0'}}",
                            device.minor));
                // Without a revision a switch answers with its operational state.
                case "GET " -> Response.ok("applied".equals(call.query().get("rev")) ? applied : Trees.of("{}"));
                case "GET interface" ->
                    call.query().getOrDefault("include", "").contains("lldp") ? neighbors(device) : links(device);
                case "GET interface/eth0" ->
                    Response.ok(Trees.of(
                            "{'%s': {'address': {'%s/24': {}}}}",
                            device.minor < 15 ? "ip" : "ipv4", managementAddress(device.name)));
                case "GET vrf/default/router/bgp/neighbor" ->
                    states(
                            Trees.keys(applied.at("/" + path.group(2))).stream(),
                            device.minor < 15 ? "{'state': '%s'}" : "{'session-state': '%s'}",
                            peer -> sessions.apply(device.name, peer));
                case "GET revision" -> Response.ok(device.views());
                case "GET revision/" -> Response.ok(device.view(id));
                case "POST revision" -> Response.ok(device.open());
                case "PATCH " -> {
                    device.patch(call.query().getOrDefault("rev", ""), body);
                    yield Response.ok(body);
                }
                case "PATCH revision/" -> {
                    device.apply(id, body.path("auto-prompt"), refused, reload);
                    applies++;
                    yield Response.ok(Trees.of("{'state': 'apply'}"));
                }
                default -> new Response(404, "{}");
            };
        } catch (IllegalArgumentException | JsonProcessingException mistake) {
            return new Response(
                    400,
                    Trees.JSON
                            .createObjectNode()
                            .put("detail", mistake.getMessage())
                            .toString());
        }
    }

    private Response links(Switch device) {
        FrontPanel panel = new FrontPanel(device.applied());
        return states(
                Stream.concat(panel.ports().stream(), Trees.keys(panel.config().path("interface")).stream()),
                "{'link': {'oper-status': '%s'}}",
                port -> panel.isUp(port) && !isBroken(device.name, port) ? "up" : "down");
    }

    /** The operational state of each of these ports or peers. */
    private static Response states(Stream<String> names, String form, UnaryOperator<String> state) {
        ObjectNode all = Trees.JSON.createObjectNode();
        names.forEach(name -> all.set(name, Trees.of(form, state.apply(name))));
        return Response.ok(all);
    }

    /** Returns the far end of each of a switch's cables, by the switch's own port. */
    private Map<String, CableEndpoint> farEnds(String name) {
        Map<String, CableEndpoint> ends = new LinkedHashMap<>();
        cables().flatMap(cable -> Stream.of(cable, cable.reversed()))
                .filter(cable -> cable.one().device().equals(name))
                .forEach(cable -> ends.put(cable.one().port(), cable.other()));
        return ends;
    }

    private Response neighbors(Switch device) {
        ObjectNode all = Trees.JSON.createObjectNode();
        farEnds(device.name)
                .forEach((port, far) -> all.set(
                        port,
                        Trees.of(
                                "{'lldp': {'neighbor': {'%s': {'age': 12, 'port': {'name': '%s'}}}}}",
                                far.device(), far.port())));
        all.retain(Trees.keys(device.applied().path("interface")));
        return all.isEmpty() ? new Response(404, "{}") : Response.ok(all);
    }

    /**
     * An unnumbered session is up whenever its port is. A numbered one needs a cable whose ends have each other's
     * address and ASN as their neighbour.
     */
    private String session(String name, String peer) {
        boolean up = peer.startsWith("swp")
                ? !isBroken(name, peer)
                : farEnds(name).entrySet().stream()
                        .filter(cable -> switches.containsKey(cable.getValue().device()))
                        .anyMatch(cable -> {
                            BgpPeer near = new BgpPeer(byHand.named(name).applied(), cable.getKey());
                            BgpPeer far = new BgpPeer(
                                    byHand.named(cable.getValue().device()).applied(),
                                    cable.getValue().port());
                            return far.address().equals(peer) && near.expects(far) && far.expects(near);
                        });
        return up ? "established" : "idle";
    }

    private record BgpPeer(JsonNode config, String port) {
        String address() {
            return Trees.keys(config.path("interface").path(port).findPath("address")).stream()
                    .findFirst()
                    .orElse("")
                    .replaceFirst("/.*", "");
        }

        boolean expects(BgpPeer other) {
            return config.at("/vrf/default/router/bgp/neighbor")
                    .path(other.address())
                    .path("remote-as")
                    .asText("none")
                    .equals(other.config.at("/router/bgp/autonomous-system").asText());
        }
    }

    /** Lets a real routing daemon say in what state a switch's session with a peer is. */
    public synchronized void askForSessions(BinaryOperator<String> daemon) {
        sessions = daemon;
    }

    /** Only applying a revision counts as a write, because a revision changes nothing until then. */
    @Override
    protected boolean isWrite(Call call) {
        return call.method().equals("PATCH") && call.path().contains("/revision/");
    }

    @Override
    protected Response rejection(Call call) {
        return handle(call, true);
    }

    @Override
    protected long deploys() {
        return applies;
    }

    @Override
    protected JsonNode state() {
        ObjectNode all = Trees.JSON.createObjectNode();
        switches.forEach((name, device) -> all.set(name, device.applied()));
        return Trees.JSON.createObjectNode().set("switches", all);
    }

    @Override
    public synchronized PortState port(String leaf, String name) {
        JsonNode config = byHand.named(leaf).applied();
        JsonNode links = config.path("interface");
        JsonNode link = links.valueStream()
                .filter(bond -> bond.at("/bond/member").has(name))
                .findFirst()
                .orElse(links.path(name));
        UnaryOperator<String> segment =
                vlan -> links.path("vlan" + vlan).path("description").asText("vlan" + vlan);
        Set<String> networks = Stream.concat(
                        Trees.vlansOf(config, link).stream().map(segment),
                        Stream.of(Trees.vrfOf(link)).filter(vrf -> !vrf.equals("default")))
                .collect(toSet());
        JsonNode member = link.at("/bridge/domain/br_default");
        boolean forwardsAlone =
                !link.has("bond") || link.at("/bond/lacp-bypass").asText().matches("on|enabled");
        return new PortState(
                networks,
                networks,
                Optional.of(segment.apply(member.path(member.has("access") ? "access" : "untagged")
                                .asText()))
                        .filter(untagged -> forwardsAlone && networks.contains(untagged)));
    }

    @Override
    public synchronized void preload(HandMade network) {
        handMade.put(network.vrf(), network);
        byHand.make(network, network.switches());
    }

    @Override
    public synchronized void spread(String vrf, List<String> names) {
        byHand.make(requireNonNull(handMade.get(vrf)), names);
    }

    @Override
    public synchronized void relayDhcp(String network, String server) {
        byHand.relayDhcp(network, server);
    }

    @Override
    public synchronized String tamper(String kind, @Nullable String vrf) {
        if (kind.equals("turn-roce-off")) {
            Switch first = switches.values().iterator().next();
            ByHand.setRoce(first, "disabled");
            return first.name + " has RoCE and adaptive routing off";
        }
        return byHand.tamper(kind, vrf).orElseThrow(() -> nothingToChange(kind));
    }

    /** Merges in a patch that is written for 5.15, with single quotes. */
    public synchronized void configure(String name, String patch) {
        byHand.named(name).byHand(Trees.of("%s", patch));
    }

    /** Replaces a switch's whole configuration, which must be in the switch's own dialect. */
    public synchronized void replace(String name, ObjectNode configuration) {
        byHand.named(name).replace(configuration);
    }

    /** Makes a switch's SSH and API listen only on its management network. */
    public void limitLoginsToManagement(String name) {
        configure(
                name,
                "{'system': {'ssh-server': {'vrf': {'mgmt': {}}}, 'api': {'listening-address': {'%s': {}}}}}"
                        .formatted(managementAddress(name)));
    }

    private String managementAddress(String name) {
        return "192.168.200." + (names().indexOf(name) % 240 + 11);
    }

    /** Makes every reload of a switch fail for this reason, until it is set to an empty one. */
    public synchronized void failReloads(String name, String reason) {
        byHand.named(name).reloadFault = reason;
    }

    /** Rewrites request bodies on their way in, to show what a faulty driver would do. */
    public synchronized void garble(UnaryOperator<String> rewrite) {
        inTransit = rewrite;
    }

    public List<String> names() {
        return List.copyOf(switches.keySet());
    }

    @Override
    public void close() throws IOException {
        super.close();
        journal.close();
    }
}
