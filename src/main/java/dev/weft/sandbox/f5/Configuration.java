package dev.weft.sandbox.f5;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.sandbox.sim.Denied;
import dev.weft.sandbox.sim.Journal;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a BIG-IP holds, by path: its network objects, and AS3's tenants. It refuses what would leave a reference dangling. */
record Configuration(Journal<ObjectNode> objects) {
    static final String TENANTS = "tenant/";

    List<ObjectNode> list(String collection) {
        if (collection.contains("/")) {
            get(collection.substring(0, collection.lastIndexOf('/')));
        }
        return objects.under(collection + "|").toList();
    }

    void create(String collection, ObjectNode body) {
        String name = body.path("name").asText();
        List<ObjectNode> others = list(collection);
        if (objects.get(collection + "|" + name).isPresent()) {
            throw new Denied(409, "The requested object (" + name + ") already exists");
        }
        for (String unique : List.of("tag", "id")) {
            if (body.has(unique)
                    && others.stream().anyMatch(other -> other.path(unique).equals(body.get(unique)))) {
                throw new Denied(400, "The requested " + unique + " (" + body.get(unique) + ") is already in use");
            }
        }
        store(collection + "|" + name, body);
    }

    void patch(String path, ObjectNode body) {
        store(key(path), get(path).deepCopy().setAll(body));
    }

    void delete(String path) {
        ObjectNode object = get(path);
        String reference = path.startsWith("vlan/")
                ? "/Common/" + object.path("name").asText()
                : "%" + object.path("id").asText("none");
        if (objects.under("").anyMatch(other -> references(other).anyMatch(reference::equals))) {
            throw new Denied(400, path + " cannot be deleted because it is in use");
        }
        objects.under(path + "/interfaces|")
                .toList()
                .forEach(port ->
                        objects.put(path + "/interfaces|" + port.path("name").asText(), null));
        objects.put(key(path), null);
    }

    Map<String, ObjectNode> tenants() {
        return objects.under(TENANTS)
                .collect(toMap(row -> row.path("name").asText(), row -> (ObjectNode) row.path("declared")));
    }

    /** Replaces the whole tenant; a null removes it. */
    void declare(String name, @Nullable JsonNode tenant) {
        if (tenant == null) {
            objects.put(TENANTS + name, null);
            return;
        }
        tenant.forEach(application -> application.findValuesAsText("use").stream()
                .filter(item -> !application.has(item))
                .forEach(item -> {
                    throw new Denied(422, item + " is not an item of its application");
                }));
        store(
                TENANTS + name,
                JsonNodeFactory.instance.objectNode().put("name", name).set("declared", tenant));
    }

    private void store(String key, ObjectNode object) {
        references(object).forEach(reference -> {
            boolean exists = reference.startsWith("%")
                    ? reference.equals("%0")
                            || list("route-domain").stream()
                                    .anyMatch(domain -> reference.equals("%" + domain.path("id")))
                    : objects.get("vlan|" + reference.replace("/Common/", "")).isPresent();
            if (!exists) {
                throw new Denied(400, "The requested VLAN or route domain (" + reference + ") was not found");
            }
        });
        objects.put(key, object);
    }

    /** The VLANs that an object names, and its route domains as {@code %101}. */
    private static Stream<String> references(JsonNode object) {
        return Stream.of(
                        Pattern.compile("/Common/[A-Za-z][\\w.-]*|%[0-9]+")
                                .matcher(object.toString())
                                .results()
                                .map(MatchResult::group),
                        object.findValuesAsText("defaultRouteDomain").stream().map(id -> "%" + id))
                .flatMap(each -> each);
    }

    private ObjectNode get(String path) {
        return objects.get(key(path)).orElseThrow(() -> new Denied(404, "Object not found - " + path));
    }

    private static String key(String path) {
        int last = path.lastIndexOf('/');
        return path.substring(0, Math.max(last, 0)) + "|"
                + path.substring(last + 1).replace("~Common~", "");
    }
}
