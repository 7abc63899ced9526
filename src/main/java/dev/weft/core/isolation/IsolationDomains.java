package dev.weft.core.isolation;

import dev.weft.core.inventory.Node;
import dev.weft.core.sync.SyncTarget;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** All isolation domains. Code that concerns every domain loops over these, and names none. */
@Component
public record IsolationDomains(List<IsolationDomain<?, ?>> all) {

    public IsolationDomain<?, ?> named(String name) {
        return all.stream()
                .filter(domain -> domain.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    public List<String> targetNames() {
        return all.stream()
                .flatMap(domain -> domain.targets().stream())
                .map(SyncTarget::name)
                .toList();
    }

    public List<NodeAttachment> attachments() {
        return all.stream().flatMap(domain -> domain.attachment().stream()).toList();
    }

    public Optional<NodeAttachment> attachmentOn(String target) {
        return attachments().stream()
                .filter(attachment -> attachment.target().equals(target))
                .findFirst();
    }

    /** Returns why each of some nodes must not be given to the tenant, by node name. */
    public Map<String, String> unfitNodes(String tenant, List<Node> inventory) {
        Map<String, String> reasons = new HashMap<>();
        all.forEach(domain -> reasons.putAll(domain.unfitNodes(tenant, inventory)));
        return reasons;
    }

    public List<TenantAllocation> allocations() {
        return all.stream().flatMap(domain -> domain.allocation().stream()).toList();
    }

    /** What the tenant has in each domain, by {@link TenantAllocation#key}. */
    public Map<String, String> allocationsOf(String tenant) {
        Map<String, String> values = new LinkedHashMap<>();
        allocations()
                .forEach(allocation ->
                        allocation.valueFor(tenant).ifPresent(value -> values.put(allocation.key(), value)));
        return values;
    }
}
