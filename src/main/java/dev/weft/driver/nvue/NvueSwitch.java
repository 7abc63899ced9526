package dev.weft.driver.nvue;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.domain.ethernet.CableSurvey;
import dev.weft.domain.ethernet.OperStatus;
import dev.weft.platform.device.Batch;
import dev.weft.platform.device.DeviceHttp;
import dev.weft.platform.device.DeviceHttp.Reply;
import dev.weft.platform.device.DeviceJson;
import dev.weft.platform.device.DeviceUnavailable;
import dev.weft.platform.device.Fence;
import dev.weft.platform.device.Polling;
import dev.weft.platform.net.CableEndpoint;
import dev.weft.platform.net.SwitchName;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import okhttp3.Request;
import org.springframework.util.function.SingletonSupplier;

/** A client for the NVUE REST API of one switch. */
final class NvueSwitch {
    static final DeviceJson JSON = new DeviceJson("NVUE");
    private static final Pattern FOLDED_NAME =
            Pattern.compile("(swp|vlan|bond)?[0-9][0-9s.]*[-,](swp|vlan|bond)?[0-9].*");

    private final SwitchName name;
    private final DeviceHttp http;
    private final String authorization;
    private final int aclEntries;

    NvueSwitch(SwitchName name, DeviceHttp http, String authorization, int aclEntries) {
        this.name = name;
        this.http = http;
        this.authorization = authorization;
        this.aclEntries = aclEntries;
    }

    int aclEntries() {
        return aclEntries;
    }

    SwitchName name() {
        return name;
    }

    /** Describes a revision, from any user, that is being applied or is waiting at a prompt. */
    Optional<String> busyWith() {
        return submittedRevisions().stream()
                .filter(revision -> !revision.isAtRest())
                .map(revision -> "applying revision " + revision.id() + " (" + revision.state() + ")")
                .findFirst();
    }

    private List<Revision> submittedRevisions() {
        return object("revision", "")
                .propertyStream()
                .map(entry -> new Revision(entry.getKey(), entry.getValue()))
                .filter(Revision::isSubmitted)
                .toList();
    }

    SwitchConfig read() {
        Release release = Release.of(object("system", ""));
        // The schema of 5.14 does not have this parameter yet.
        String expand = release.dialect() == Dialect.FROM_5_15 ? "&expand=true" : "";
        ObjectNode tree = object("", "rev=applied&filled=false" + expand);
        if (!tree.path("interface").isObject()) {
            throw JSON.malformed("the configuration has no interfaces");
        }
        Stream.of("/interface", SwitchConfig.BRIDGE + "/vlan")
                .flatMap(list -> SwitchConfig.keys(tree.at(list)).stream())
                .filter(FOLDED_NAME.asMatchPredicate())
                .findFirst()
                .ifPresent(range -> {
                    throw JSON.malformed("the configuration has the range " + range + " in place of single names");
                });
        return new SwitchConfig(
                name,
                release,
                tree,
                new SwitchConfig.Operational(
                        SingletonSupplier.of(() -> Set.copyOf(SwitchConfig.keys(links())))::obtain,
                        SingletonSupplier.of(this::managementAddresses)::obtain));
    }

    private ObjectNode links() {
        return object("interface", "include=/*/link/oper-status");
    }

    private Set<String> managementAddresses() {
        return Stream.concat(
                        SwitchConfig.hostAddresses(objectIfAny("interface/eth0", "rev=operational")),
                        Stream.of(http.url("").build().host()))
                .collect(toSet());
    }

    /** Returns the status of the switch, its ports and the underlay's BGP sessions. */
    List<OperStatus> vitals() {
        try {
            object("system", "");
        } catch (DeviceUnavailable fault) {
            return List.of(
                    new OperStatus(OperStatus.Kind.SWITCH, name, "", false, "unreadable: " + fault.getMessage()));
        }
        return Stream.of(
                        Stream.of(new OperStatus(OperStatus.Kind.SWITCH, name, "", true, "readable")),
                        links().propertyStream()
                                .flatMap(link -> OperStatus.of(
                                        OperStatus.Kind.LINK,
                                        name,
                                        link.getKey(),
                                        link.getValue().at("/link/oper-status").asText(),
                                        "up",
                                        "down")),
                        sessions())
                .flatMap(some -> some)
                .toList();
    }

    /**
     * Older releases name the field {@code state} instead of {@code session-state}. Any state but "established" counts
     * as down.
     */
    Stream<OperStatus> sessions() {
        return objectIfAny("vrf/default/router/bgp/neighbor", "rev=operational")
                .propertyStream()
                .flatMap(peer -> OperStatus.of(
                        OperStatus.Kind.BGP,
                        name,
                        peer.getKey(),
                        peer.getValue()
                                .path(peer.getValue().has("session-state") ? "session-state" : "state")
                                .asText(),
                        "established",
                        ".+"));
    }

    /**
     * Reads the LLDP neighbours. If a port has several, the one heard most recently is used. A switch that cannot be
     * read gives an empty survey.
     */
    CableSurvey survey() {
        try {
            return new CableSurvey(
                    objectIfAny("interface", "include=/*/lldp/neighbor")
                            .propertyStream()
                            .flatMap(link -> link
                                    .getValue()
                                    .at("/lldp/neighbor")
                                    .propertyStream()
                                    .min(Comparator.comparingLong(neighbor ->
                                            neighbor.getValue().path("age").asLong()))
                                    .stream()
                                    .map(neighbor -> new CableSurvey.ObservedCable(
                                            new CableEndpoint(name.value(), link.getKey()),
                                            new CableEndpoint(
                                                    neighbor.getKey(),
                                                    neighbor.getValue()
                                                            .at("/port/name")
                                                            .asText()))))
                            .toList(),
                    Set.of(name.value()),
                    true);
        } catch (DeviceUnavailable fault) {
            return new CableSurvey(List.of(), Set.of(), true);
        }
    }

    /**
     * Applies a new revision, and returns once the switch has validated it. Throws {@link Batch.RejectedCall} if it is
     * invalid. The reload that follows is slow, so it is normally left to the read-back to confirm. The read-back
     * cannot tell why a reload failed, so if the previous one failed, this method waits for the reload for up to half
     * of the write timeout.
     *
     * @param awaitReload whether to wait for the reload even if the previous one succeeded
     */
    void revise(List<ObjectNode> patches, boolean awaitReload, Fence fence) {
        List<Revision> earlier = submittedRevisions();
        boolean waits = awaitReload
                || earlier.stream()
                        .filter(revision -> !revision.isInvalid())
                        .max(Revision.BY_AGE)
                        .flatMap(Revision::failure)
                        .isPresent();
        List<String> ids = SwitchConfig.keys(
                write("POST", http.url("nvue_v1/revision").query("base_rev=applied"), DeviceJson.object(), fence));
        if (ids.size() != 1) {
            throw JSON.malformed("a new revision has no ID");
        }
        String id = ids.get(0);
        patches.forEach(patch -> write("PATCH", http.url("nvue_v1/").addQueryParameter("rev", id), patch, fence));
        requireNoneSince(earlier);
        ObjectNode apply = DeviceJson.object().put("state", "apply");
        // Without the second answer, a step that fails would leave the switch waiting at a prompt.
        apply.putObject("auto-prompt").put("ays", "ays_yes").put("ignore_fail", "ignore_fail_no");
        write("PATCH", revision(id), apply, fence);
        long patience = System.nanoTime() + fence.writeTimeout().toNanos() / 2;
        Revision verdict = Polling.verdict("revision " + id, fence, () -> {
            JsonNode reply = get(revision(id));
            JsonNode body = reply.has(id) ? reply.get(id) : reply;
            JSON.present(body, "state");
            return Optional.of(new Revision(id, body))
                    .filter(it -> it.isJudged()
                            && (!waits
                                    || it.isAtRest()
                                    || it.failure().isPresent()
                                    || System.nanoTime() - patience > 0));
        });
        verdict.failure().ifPresent(reason -> {
            throw verdict.isInvalid() ? new Batch.RejectedCall(false, reason) : new DeviceUnavailable(reason);
        });
    }

    /**
     * Fails if another revision was submitted in the meantime. NVIDIA's manual does not say whether applying a revision
     * undoes one that was applied after it was created.
     */
    private void requireNoneSince(List<Revision> earlier) {
        Set<String> known = earlier.stream().map(Revision::id).collect(toSet());
        submittedRevisions().stream()
                .filter(revision -> !known.contains(revision.id()))
                .findFirst()
                .ifPresent(other -> {
                    throw new DeviceUnavailable(
                            "somebody applied revision " + other.id() + " while Weft prepared its own");
                });
    }

    private HttpUrl.Builder revision(String id) {
        return http.url("nvue_v1/revision").addPathSegment(id);
    }

    private ObjectNode object(String path, String query) {
        return get(http.url("nvue_v1/" + path).query(query.isEmpty() ? null : query));
    }

    /** A switch answers 404 where it has nothing to list. */
    private ObjectNode objectIfAny(String path, String query) {
        Reply reply = http.read(request(http.url("nvue_v1/" + path).query(query)));
        return reply.status() == 404 ? DeviceJson.object() : objectOf(reply);
    }

    private ObjectNode get(HttpUrl.Builder url) {
        return objectOf(http.read(request(url)));
    }

    private static ObjectNode objectOf(Reply reply) {
        if (!reply.isSuccess()) {
            throw failure(reply);
        }
        if (DeviceJson.parse(reply.body()) instanceof ObjectNode object) {
            return object;
        }
        throw JSON.malformed("it is not a JSON object");
    }

    private JsonNode write(String method, HttpUrl.Builder url, JsonNode body, Fence fence) {
        Reply reply = http.write(request(url).method(method, DeviceJson.body(body)), fence);
        if (!reply.isSuccess()) {
            throw reply.status() == 400
                    ? new Batch.RejectedCall(false, "NVUE answered 400: " + reply.body())
                    : failure(reply);
        }
        return DeviceJson.parse(reply.body());
    }

    private static DeviceUnavailable failure(Reply reply) {
        boolean denied = reply.status() == 401 || reply.status() == 403;
        return new DeviceUnavailable("NVUE answered " + reply.status()
                + (denied
                        ? "; check the account, its group, and that its first password has been changed"
                        : ": " + reply.body()));
    }

    private Request.Builder request(HttpUrl.Builder url) {
        return new Request.Builder().url(url.build()).header("Authorization", authorization);
    }
}
