package dev.weft.driver.netq;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.domain.ethernet.CableMonitor;
import dev.weft.domain.ethernet.CableSurvey;
import dev.weft.platform.device.DeviceHttp;
import dev.weft.platform.device.DeviceJson;
import dev.weft.platform.device.DeviceUnavailable;
import dev.weft.platform.device.Session;
import dev.weft.platform.net.CableEndpoint;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import okhttp3.Request;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.stereotype.Component;

/** Reads the cables that NetQ's agents see. */
@Component
@ConditionalOnProperty("weft.netq-api.url")
class NetqTopology implements CableMonitor {
    private static final DeviceJson JSON = new DeviceJson("NetQ");

    private final NetqApiSettings settings;
    private final DeviceHttp http;
    private final Session session;

    NetqTopology(NetqApiSettings settings) {
        this.settings = settings;
        this.http = new DeviceHttp("NetQ", settings.url(), settings.tls());
        this.session = new Session("NetQ", settings.username(), this::login, NetqTopology::sign);
    }

    private static Request.Builder sign(Request.Builder request, String token) {
        return request.header("Authorization", "Bearer " + token);
    }

    /**
     * Logs in in two steps. The first token only allows selecting the NetQ premises, which returns the token for its
     * data.
     */
    private String login() {
        JsonNode account = session.opened(http.read(new Request.Builder()
                .url(http.url("auth/v1/login").build())
                .method(
                        "POST",
                        DeviceJson.body(DeviceJson.object()
                                .put("username", settings.username())
                                .put("password", settings.password())))));
        List<JsonNode> all = JSON.list(account.path("premises"), "premises");
        List<JsonNode> chosen = all.stream()
                .filter(one ->
                        settings.premises() == null || one.path("name").asText().equals(settings.premises()))
                .toList();
        if (chosen.size() != 1) {
            throw new DeviceUnavailable("Set weft.netq-api.premises to one of "
                    + all.stream().map(one -> one.path("name").asText()).toList());
        }
        Request.Builder select = new Request.Builder()
                .url(http.url("auth/v1/select/opid")
                        .addPathSegment(JSON.present(chosen.get(0), "opid"))
                        .build());
        return JSON.present(
                session.opened(http.read(sign(select, JSON.present(account, "access_token")))), "access_token");
    }

    @Override
    public CableSurvey survey() {
        ObjectNode query = DeviceJson.object().put("subgroupNestingDepth", 2);
        query.putArray("filters");
        DeviceHttp.Reply reply = session.send(
                new Request.Builder()
                        .url(http.url("telemetry/v1/object/topologygraph/fetch-topology")
                                .query("timestamp=0")
                                .build())
                        .method("POST", DeviceJson.body(query)),
                http::read);
        if (!reply.isSuccess()) {
            throw new DeviceUnavailable("NetQ answered " + reply.status() + ": " + reply.body());
        }
        JsonNode graph = DeviceJson.parse(reply.body()).path(0);
        Map<String, String> names = within(graph, "nodes", "compounded_nodes")
                .collect(toMap(
                        node -> JSON.present(node, "id"), node -> JSON.present(node, "name"), (one, other) -> one));
        Function<JsonNode, CableEndpoint> endpoint = end -> new CableEndpoint(
                names.getOrDefault(JSON.present(end, "node"), JSON.present(end, "node")),
                JSON.present(end, "interface"));
        return new CableSurvey(
                within(graph, "links", "compounded_links")
                        .map(link -> link.path("interfaces"))
                        .map(ends -> new CableSurvey.ObservedCable(
                                endpoint.apply(ends.path(0)), endpoint.apply(ends.path(1))))
                        .toList(),
                Set.copyOf(names.values()),
                true);
    }

    private static Stream<JsonNode> within(JsonNode graph, String groups, String members) {
        return JSON.list(graph.path(groups), groups).stream()
                .flatMap(group -> JSON.list(group.path(members), members).stream());
    }
}
