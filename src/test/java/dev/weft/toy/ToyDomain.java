package dev.weft.toy;

import dev.weft.core.isolation.CheckResults;
import dev.weft.core.isolation.Fact;
import dev.weft.core.isolation.Finding;
import dev.weft.core.isolation.IsolationDomain;
import dev.weft.core.isolation.NodeAttachment;
import dev.weft.core.isolation.SiteState;
import dev.weft.core.isolation.Source;
import dev.weft.core.isolation.TenantAllocation;
import dev.weft.core.sync.SyncTarget;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The patch panel as an isolation domain, in which each tenant has a colour of cable. No class of the product names it. */
@Component
@ConditionalOnProperty(name = "weft.firewall.driver", havingValue = "toy")
record ToyDomain(ToyPanel panel, JdbcClient db)
        implements IsolationDomain<SiteState, Map<String, String>>, TenantAllocation {

    @Override
    public String name() {
        return "toy";
    }

    @Override
    public List<SyncTarget> targets() {
        return List.of(panel);
    }

    @Override
    public SiteState desiredState(SiteState site) {
        return site;
    }

    @Override
    public Object tenantState(SiteState site, String tenant) {
        return site.assignmentsOf(tenant);
    }

    @Override
    public Optional<Map<String, String>> observe(String target, SiteState site) {
        return Optional.of(panel.read());
    }

    @Override
    public List<CheckResults> check(SiteState site, Map<String, String> patched) {
        CheckResults results = new CheckResults(ToyPanel.NAME, Source.OBSERVED);
        site.assignments().forEach((node, server) -> {
            String tenant = patched.get(node);
            if (server.tenant().equals(tenant)) {
                results.fact(Fact.Kind.PORT, server.asSubject(), node + " is patched to its tenant", node);
            } else if (tenant != null) {
                results.finding(
                        Finding.Kind.STRAY_PORT,
                        ToyPanel.NAME,
                        node,
                        node + " is patched to " + tenant,
                        server.instanceId(),
                        tenant,
                        server.tenant());
            } else if (server.ready()) {
                results.finding(
                        Finding.Kind.DRIFT,
                        ToyPanel.NAME,
                        node,
                        node + " is not patched",
                        server.instanceId(),
                        server.tenant());
            }
        });
        return List.of(results);
    }

    @Override
    public Optional<NodeAttachment> attachment() {
        return Optional.of(panel);
    }

    @Override
    public Optional<TenantAllocation> allocation() {
        return Optional.of(this);
    }

    @Override
    public String key() {
        return "colour";
    }

    @Override
    public Optional<String> valueFor(String tenant) {
        return db.sql("SELECT tenant FROM toy_colour WHERE tenant = ?")
                .param(tenant)
                .query(String.class)
                .optional();
    }

    @Override
    public String describe(String value) {
        return "the colour of " + value;
    }

    @Override
    public Optional<String> remainingUse(String value) {
        return Optional.of("A cable in " + describe(value) + " is still patched")
                .filter(use -> panel.read().containsValue(value));
    }

    @Override
    public void release(String tenant) {
        db.sql("DELETE FROM toy_colour WHERE tenant = ?").param(tenant).update();
    }

    @Override
    public void abandon(String tenant) {
        release(tenant);
    }

    @Override
    public Source sourceOf(SiteState desired, Map<String, String> observed) {
        return Source.OBSERVED;
    }
}
