package dev.weft.sandbox.f5;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.api.Problem;
import dev.weft.api.Refusal;
import dev.weft.device.DeviceJson;
import dev.weft.net.InvalidValue;
import dev.weft.sandbox.sim.Call;
import dev.weft.sandbox.sim.Denied;
import dev.weft.sandbox.sim.Journal;
import dev.weft.sandbox.sim.Response;
import dev.weft.sandbox.sim.Simulator;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A BIG-IP with AFM and AS3. One declaration runs at a time, and its outcome comes later, inside a 200. A token lasts 20
 * minutes.
 */
public final class F5Simulator extends Simulator {
    public static final String UPLINK = "external";
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String AS3 = "/mgmt/shared/appsvcs/";
    private static final String NET = "/mgmt/tm/net/";
    private static final String LOGIN = "/mgmt/shared/authn/login";
    private static final Duration TOKEN_LIFE = Duration.ofMinutes(20);
    private static final int KEPT_TASKS = 25;

    private record Task(int id, Instant due, Supplier<ObjectNode> work) {}

    private final Configuration held;
    private final Map<String, Instant> tokens = new HashMap<>();
    private final NavigableMap<Integer, ObjectNode> results = new TreeMap<>();
    private @Nullable Task running;
    private Duration delay;
    private long declarations;

    public F5Simulator(int port, Path file, Duration delay) throws IOException {
        super(port);
        this.held = new Configuration(new Journal<>(file, ObjectNode.class));
        this.delay = delay;
        if (held.list("vlan").isEmpty()) {
            held.create(
                    "vlan",
                    JSON.createObjectNode()
                            .put("name", UPLINK)
                            .put("partition", "Common")
                            .put("tag", 4094));
        }
        listen();
    }

    public synchronized void setDeployTime(Duration time) {
        delay = time;
    }

    public synchronized void expireTokens() {
        tokens.clear();
    }

    @Override
    protected Response handle(Call call) {
        settle();
        try {
            if (call.path().equals(LOGIN)) {
                return login(body(call));
            }
            if (tokens.getOrDefault(call.headers().getOrDefault("X-F5-Auth-Token", ""), Instant.MIN)
                    .isBefore(Instant.now())) {
                throw new Denied(401, "X-F5-Auth-Token does not exist or has expired");
            }
            if (call.path().equals("/mgmt/tm/sys/config")) {
                return Response.ok(body(call));
            }
            return call.path().startsWith(NET)
                    ? net(call, call.path().substring(NET.length()))
                    : as3(call, call.path().replace(AS3, ""));
        } catch (Denied denied) {
            return error(denied.status, String.valueOf(denied.getMessage()));
        }
    }

    private Response login(JsonNode credentials) {
        if (!credentials.path("password").asText().equals("simulated")) {
            return error(401, "Authentication failed.");
        }
        String token = UUID.randomUUID().toString();
        tokens.put(token, Instant.now().plus(TOKEN_LIFE));
        ObjectNode reply = JSON.createObjectNode();
        reply.putObject("token").put("token", token);
        return Response.ok(reply);
    }

    private Response net(Call call, String path) {
        ObjectNode reply = JSON.createObjectNode();
        switch (call.method()) {
            case "POST" -> held.create(path, body(call));
            case "PATCH" -> held.patch(path, body(call));
            case "DELETE" -> held.delete(path);
            default -> {
                reply.put("kind", "tm:net:collectionstate");
                held.list(path)
                        .forEach(item -> reply.withArrayProperty("items")
                                .add(item.deepCopy().put("generation", 1)));
            }
        }
        return Response.ok(reply);
    }

    private Response as3(Call call, String path) {
        if (path.matches("task/[0-9]{1,9}") && results.containsKey(Integer.valueOf(path.substring("task/".length())))) {
            return Response.ok(task(Integer.parseInt(path.substring("task/".length()))));
        }
        if (!path.matches("declare(/[\\w.-]*)?")) {
            return error(404, "Public URI path not registered");
        }
        if (call.method().equals("GET")) {
            return held.tenants().isEmpty()
                    ? new Response(204, "")
                    : Response.ok(JSON.createObjectNode().put("class", "ADC").setAll(held.tenants()));
        }
        String name = path.replaceFirst("declare/?", "");
        JsonNode tenant = call.method().equals("DELETE") ? null : body(call).path(name);
        return start(() -> {
            if (tenant != null && tenant.isMissingNode()) {
                return result(200, "no change");
            }
            (name.isEmpty() ? held.tenants().keySet() : Set.of(name)).forEach(each -> held.declare(each, tenant));
            declarations++;
            return result(200, "success");
        });
    }

    private Response start(Supplier<ObjectNode> work) {
        int id = results.isEmpty() ? 1 : results.lastKey() + 1;
        results.remove(id - KEPT_TASKS);
        results.put(id, result(0, "Declaration successfully submitted"));
        Response receipt = new Response(202, task(id).toString());
        if (running == null) {
            running = new Task(id, Instant.now().plus(delay), work);
            results.put(id, result(0, "in progress"));
        } else {
            results.put(
                    id, result(503, "Configuration operation in progress on device, please try again in 2 minutes"));
        }
        return receipt;
    }

    private void settle() {
        Task task = running;
        if (task != null && !task.due().isAfter(Instant.now())) {
            running = null;
            try {
                results.put(task.id(), task.work().get());
            } catch (Denied denied) {
                results.put(task.id(), result(422, "declaration failed").put("response", denied.getMessage()));
            }
        }
    }

    private ObjectNode task(int id) {
        ObjectNode task = JSON.createObjectNode().put("id", Integer.toString(id));
        task.putArray("results").add(results.get(id));
        return task;
    }

    private static ObjectNode result(int code, String message) {
        return JSON.createObjectNode().put("code", code).put("message", message);
    }

    private static Response error(int status, String message) {
        return new Response(status, result(status, message).toString());
    }

    private static ObjectNode body(Call call) {
        if (DeviceJson.parse(call.body()) instanceof ObjectNode object) {
            return object;
        }
        throw new Denied(400, "Found invalid JSON body in the request.");
    }

    @Override
    protected boolean isWrite(Call call) {
        return super.isWrite(call) && !call.path().equals(LOGIN);
    }

    @Override
    protected Response rejection(Call call) {
        String words = "The request was rejected (a simulated fault)";
        return call.path().startsWith(AS3)
                ? start(() -> result(422, "declaration failed").put("response", words))
                : error(400, words);
    }

    @Override
    protected long deploys() {
        return declarations;
    }

    @Override
    protected JsonNode state() {
        settle();
        ObjectNode state = JSON.createObjectNode();
        Stream.of("vlan", "route-domain", "self", "route")
                .forEach(collection -> state.putArray(collection).addAll(held.list(collection)));
        held.list("vlan").stream()
                .map(vlan -> vlan.path("name").asText())
                .forEach(vlan -> state.withObjectProperty("interfaces")
                        .putArray(vlan)
                        .addAll(held.list("vlan/~Common~" + vlan + "/interfaces")));
        state.putObject("tenants").setAll(held.tenants());
        return state;
    }

    @Override
    public synchronized String tamper(String kind) {
        if (!kind.equals("drop-acl")) {
            throw new InvalidValue("kind", InvalidValue.quote(kind) + " does not apply to a firewall; use drop-acl");
        }
        String name = held.tenants().keySet().stream()
                .sorted()
                .findFirst()
                .orElseThrow(() -> new Refusal(Problem.WRONG_STATE, "kind", "no VPC is on the firewall"));
        ObjectNode tenant = requireNonNull(held.tenants().get(name)).deepCopy();
        tenant.findParents("policyFirewallEnforced")
                .forEach(service -> ((ObjectNode) service).remove("policyFirewallEnforced"));
        held.declare(name, tenant);
        return "Declared " + name + " without its firewall policies";
    }

    @Override
    public void close() throws IOException {
        super.close();
        held.objects().close();
    }
}
