package dev.weft.sandbox.f5;

import static dev.weft.sandbox.f5.As3Tenants.result;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.platform.device.DeviceJson;
import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import dev.weft.platform.net.InvalidValue;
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
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Simulates a BIG-IP with AFM and AS3. It runs one declaration at a time, and reports the outcome later in the body of
 * a 200 reply. A token lasts 20 minutes. The device starts prepared for Weft, with the uplink's VLAN and with strict
 * isolation off in route domain 0.
 */
public final class F5Simulator extends Simulator {
    public static final String UPLINK = "external";
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String AS3 = "/mgmt/shared/appsvcs/";
    private static final String TM = "/mgmt/tm/";
    private static final String SAVES = TM + "task/sys/config";
    private static final String LOGIN = "/mgmt/shared/authn/login";
    private static final Duration TOKEN_LIFE = Duration.ofMinutes(20);
    private static final int KEPT_TASKS = 25;

    private record Task(int id, Instant due, Supplier<ObjectNode> work) {}

    /** What the device has installed. */
    public record Software(String bigIp, String as3, boolean afmProvisioned) {}

    private final Configuration held;
    private final As3Tenants tenants;
    private final Map<String, Instant> tokens = new HashMap<>();
    private final NavigableMap<Integer, ObjectNode> results = new TreeMap<>();
    private final SaveTasks saves = new SaveTasks();
    private Software software = new Software("17.1.2", "3.56.0", true);
    private Consumer<JsonNode> declarationWatcher = request -> {};
    private @Nullable Task running;
    private Duration delay;
    private long declarations;

    public F5Simulator(int port, Path file, Duration delay) throws IOException {
        super(port);
        this.held = new Configuration(new Journal<>(file, ObjectNode.class));
        this.delay = delay;
        ensure(Configuration.VLANS, common(UPLINK).put("tag", 4094));
        ensure(Configuration.DOMAINS, common("0").put("id", 0).put("strict", "disabled"));
        if (held.find(Configuration.GLOBAL_RULES).isEmpty()) {
            held.put(Configuration.GLOBAL_RULES, JSON.createObjectNode());
        }
        this.tenants = new As3Tenants(held);
        listen();
    }

    private void ensure(String collection, ObjectNode object) {
        if (held.find(Configuration.pathOf(collection, object)).isEmpty()) {
            held.create(collection, object);
        }
    }

    private static ObjectNode common(String name) {
        return JSON.createObjectNode().put("name", name).put("partition", "Common");
    }

    public synchronized void setDeployTime(Duration time) {
        delay = time;
    }

    public synchronized void setSaveTime(Duration time) {
        saves.setTime(time);
    }

    public synchronized void setSoftware(Software installed) {
        software = installed;
    }

    /** The watcher sees the body of each request that is posted to AS3. */
    public synchronized void watchDeclarations(Consumer<JsonNode> watcher) {
        declarationWatcher = watcher;
    }

    /** Whether a reboot now would lose a change. */
    public synchronized boolean hasUnsavedChanges() {
        return saves.hasUnsavedChanges();
    }

    /** Changes an object below {@code /mgmt/tm}, as an administrator would. */
    public synchronized void editByHand(String method, String path, String body) {
        objects(new Call(method, TM + path, Map.of(), Map.of(), body), path);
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
            return route(call);
        } catch (Denied denied) {
            return error(denied.status, String.valueOf(denied.getMessage()));
        }
    }

    private Response route(Call call) {
        ObjectNode reply = JSON.createObjectNode();
        switch (call.path()) {
            case "/mgmt/shared/identified-devices/config/device-info" ->
                reply.putArray("slots")
                        .addObject()
                        .put("product", "BIG-IP")
                        .put("version", software.bigIp())
                        .put("isActive", true);
            case AS3 + "info" -> reply.put("version", software.as3()).put("schemaCurrent", software.as3());
            case TM + "sys/provision" ->
                reply.put("kind", "tm:sys:provision:provisioncollectionstate")
                        .putArray("items")
                        .addObject()
                        .put("name", "afm")
                        .put("level", software.afmProvisioned() ? "nominal" : "none");
            default -> {
                if (call.path().startsWith(SAVES)) {
                    return saves.handle(call, call.path().substring(SAVES.length()));
                }
                return call.path().startsWith(TM)
                        ? objects(call, call.path().substring(TM.length()))
                        : as3(call, call.path().replace(AS3, ""));
            }
        }
        return Response.ok(reply);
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

    private Response objects(Call call, String path) {
        switch (call.method()) {
            case "POST" -> held.create(path, body(call));
            case "PATCH" -> held.patch(path, body(call));
            case "DELETE" -> held.delete(path);
            default -> {
                return Response.ok(new RestView(held, call.query().containsKey("expandSubcollections")).read(path));
            }
        }
        saves.noteChange();
        return Response.ok(JSON.createObjectNode());
    }

    private Response as3(Call call, String path) {
        if (path.matches("task/[0-9]{1,9}") && results.containsKey(Integer.valueOf(path.substring("task/".length())))) {
            return Response.ok(task(Integer.parseInt(path.substring("task/".length()))));
        }
        if (!path.matches("declare(/[\\w.-]*)?")) {
            return error(404, "Public URI path not registered");
        }
        if (call.method().equals("GET")) {
            return tenants.stored().isEmpty()
                    ? new Response(204, "")
                    : Response.ok(JSON.createObjectNode().put("class", "ADC").setAll(tenants.stored()));
        }
        return declare(call, path.replaceFirst("declare/?", ""));
    }

    /** @param name the tenant in the path; without one, a DELETE removes every tenant */
    private Response declare(Call call, String name) {
        boolean removes = call.method().equals("DELETE");
        JsonNode request = removes ? JSON.createObjectNode() : body(call);
        if (!removes) {
            declarationWatcher.accept(request);
        }
        JsonNode declaration = request.has("declaration") ? request.path("declaration") : request;
        // Unless it is told not to, AS3 saves the whole configuration before it ends its task.
        Duration time = request.path("persist").asBoolean(true) ? delay.plus(saves.time()) : delay;
        return start(time, () -> {
            ObjectNode result = result(200, "no change");
            for (String each : name.isEmpty() ? tenants.stored().keySet() : Set.of(name)) {
                result = removes || declaration.has(each) ? tenants.declare(each, declaration.path(each)) : result;
            }
            if (result.path("message").asText().equals("success")) {
                declarations++;
                saves.noteChange();
            }
            return result;
        });
    }

    private Response start(Duration time, Supplier<ObjectNode> work) {
        int id = results.isEmpty() ? 1 : results.lastKey() + 1;
        results.remove(id - KEPT_TASKS);
        results.put(id, result(0, "Declaration successfully submitted"));
        Response receipt = new Response(202, task(id).toString());
        if (running == null) {
            running = new Task(id, Instant.now().plus(time), work);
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
            results.put(task.id(), task.work().get());
        }
    }

    private ObjectNode task(int id) {
        ObjectNode task = JSON.createObjectNode().put("id", Integer.toString(id));
        task.putArray("results").add(results.get(id));
        return task;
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
        return call.path().startsWith(AS3) ? start(delay, () -> As3Tenants.failed(words)) : error(400, words);
    }

    @Override
    protected long deploys() {
        return declarations;
    }

    @Override
    protected JsonNode state() {
        settle();
        ObjectNode state = JSON.createObjectNode();
        Configuration.COLLECTIONS.forEach(collection ->
                state.putArray(collection.replaceFirst("^net/", "")).addAll(held.list(collection)));
        held.list(Configuration.VLANS)
                .forEach(vlan -> state.withObjectProperty("interfaces")
                        .putArray(vlan.path("name").asText())
                        .addAll(held.list(Configuration.interfacesOf(vlan))));
        state.putObject("tenants").setAll(tenants.stored());
        return state;
    }

    @Override
    public synchronized String tamper(String kind) {
        if (!kind.equals("drop-acl")) {
            throw new InvalidValue("kind", InvalidValue.quote(kind) + " does not apply to a firewall; use drop-acl");
        }
        String name = tenants.stored().keySet().stream()
                .findFirst()
                .orElseThrow(() -> new Refusal(Problem.WRONG_STATE, "kind", "no VPC is on the firewall"));
        for (String collection : List.of("ltm/virtual", Configuration.DOMAINS)) {
            held.list(collection).stream()
                    .filter(object -> Configuration.fullPath(object).contains(name))
                    .forEach(object -> held.patch(
                            Configuration.pathOf(collection, object),
                            JSON.createObjectNode().put("fwEnforcedPolicy", "none")));
        }
        return "Took the firewall policies off the listeners and the route domain of " + name;
    }

    @Override
    public void close() throws IOException {
        super.close();
        held.journal().close();
    }
}
