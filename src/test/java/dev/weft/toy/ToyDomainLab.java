package dev.weft.toy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.domain.firewall.FirewallPolicy;
import dev.weft.sandbox.DemoRacks;
import dev.weft.sandbox.Sandbox;
import dev.weft.sandbox.Vendor;
import dev.weft.testing.Api;
import dev.weft.testing.AssuranceClient;
import dev.weft.testing.Reply;
import dev.weft.testing.Sandboxes;
import dev.weft.testing.StartedOperation;
import dev.weft.testing.TestTenant;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Adds an isolation domain and a firewall driver from this package alone, and shows that the rest of Weft takes them in. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ToyDomainLab {
    private Sandbox sandbox;
    private ToyPanel panel;
    private ToyFirewall firewall;
    private Api api;
    private Api admin;
    private AssuranceClient assurance;
    private TestTenant tenant;

    @BeforeAll
    void start(@TempDir Path directory) throws IOException {
        sandbox = Sandboxes.start(
                directory,
                Duration.ZERO,
                new DemoRacks(8, Vendor.NDFC, false),
                "weft.firewall.driver=toy",
                "weft.firewall.toy.model=cardboard wall",
                "weft.drift.repair=automatic");
        panel = sandbox.context().getBean(ToyPanel.class);
        firewall = sandbox.context().getBean(ToyFirewall.class);
        api = Api.anonymous(sandbox.url());
        admin = api.as("platform-admin");
        assurance = AssuranceClient.of(api);
    }

    @BeforeEach
    void newTenantOnACleanSite() {
        tenant = TestTenant.of(api);
        assertThat(assurance.sweep()).isEmpty();
    }

    @AfterAll
    void stop() {
        sandbox.close();
    }

    private static List<String> changesOn(String target, Reply dryRun) {
        return dryRun.expect(200).list("/changes").stream()
                .filter(change -> change.path("target").asText().equals(target))
                .map(change -> change.path("summary").asText())
                .toList();
    }

    @Test
    void provisioningAndReleaseGoThroughTheDomainAsTheirDryRunsSay() {
        String request =
                tenant.body("'subnetId': '%s', 'image': 'ubuntu-24.04', 'node': 'gpu001'".formatted(tenant.subnet()));

        assertThat(changesOn("panel", tenant.portal().post("instances?dryRun=true", request)))
                .containsExactly("Patch gpu001 to " + tenant.name());
        assertThat(panel.patched).doesNotContainKey("gpu001");
        String path = "instances/"
                + tenant.portal()
                        .post("instances", request)
                        .accepted()
                        .succeeds()
                        .resourceId();
        assertThat(panel.patched).containsEntry("gpu001", tenant.name());

        assertThat(changesOn("panel", tenant.portal().delete(path + "?dryRun=true")))
                .containsExactly("Unpatch gpu001");
        assertThat(panel.patched).containsKey("gpu001");
        tenant.delete(path).succeeds();
        assertThat(panel.patched).doesNotContainKey("gpu001");
    }

    @Test
    void theEvidenceCoversTheDomainAndASweepRepairsItsBreachesAndItsDrift() {
        tenant.server(tenant.subnet(), "gpu002").succeeds();
        assertThat(assurance.evidence(tenant, "ISOLATED").each("/facts", "/statement"))
                .contains("gpu002 is patched to its tenant");

        panel.patched.put("gpu002", "another");
        assertThat(assurance.violation(tenant, "STRAY_PORT").path("system").asText())
                .isEqualTo("panel");
        assurance.repairs(tenant);
        assertThat(panel.patched).containsEntry("gpu002", tenant.name());

        panel.patched.remove("gpu002");
        assurance.evidence(tenant, "ISOLATED");
        assurance.repairs(tenant);
        assertThat(panel.patched).containsEntry("gpu002", tenant.name());

        panel.down = true;
        assertThat(assurance.evidence(tenant, "UNKNOWN").each("/unknown", "/system"))
                .containsExactly("panel");
        panel.down = false;
    }

    @Test
    void theDriverGetsTheApprovedRulesAndTheEvidenceAndTheSweepReadThemBack() {
        assertThat(changesOn(
                        "firewall",
                        tenant.portal().post("vpcs?dryRun=true", tenant.body("'subnets': [" + TestTenant.WEB + "]"))))
                .isNotEmpty();
        Map<String, FirewallPolicy> before = Map.copyOf(firewall.policies);
        StartedOperation vpc = tenant.createVpc(TestTenant.WEB).approve();
        Map<String, FirewallPolicy> approved = Map.copyOf(firewall.policies);
        assertThat(approved).hasSize(before.size() + 1);
        assertThat(sandbox.context()
                        .getBean(JdbcClient.class)
                        .sql("SELECT firewall FROM perimeter WHERE vpc_id = ?::uuid")
                        .param(vpc.resourceId())
                        .query(String.class)
                        .single())
                .isEqualTo("TOY");

        firewall.policies.keySet().retainAll(before.keySet());
        assertThat(assurance
                        .violation(tenant, "FIREWALL_DIFFERS")
                        .path("detail")
                        .asText())
                .contains("cardboard wall");
        assurance.repairs(tenant);
        assertThat(firewall.policies).isEqualTo(approved);
    }

    @Test
    void aPolicyThatChangesWhileTheFirewallIsReadIsUnknownAndNotIsolated() {
        Set<String> others = Set.copyOf(firewall.policies.keySet());
        StartedOperation vpc = tenant.createVpc(TestTenant.WEB).approve();
        firewall.policies.keySet().retainAll(others);

        firewall.afterNextRead.set(() -> tenant.addSubnet(vpc, TestTenant.DB).approve());

        assertThat(assurance.evidence(tenant, "UNKNOWN").each("/unknown", "/system"))
                .containsExactly("firewall");
        assurance.evidence(tenant, "ISOLATED");
    }

    @Test
    void rulesThatAnotherDriverWroteAreUnknownAndAreNotSentToThisOne() {
        StartedOperation vpc = tenant.createVpc(TestTenant.WEB).approve();
        Map<String, FirewallPolicy> before = Map.copyOf(firewall.policies);
        JdbcClient db = sandbox.context().getBean(JdbcClient.class);
        String setDriver = "UPDATE perimeter SET firewall = ? WHERE vpc_id = ?::uuid";

        db.sql(setDriver).params("F5", vpc.resourceId()).update();
        assertThat(assurance.evidence(tenant, "UNKNOWN").body()).contains("set weft.firewall.driver to f5 again");
        StartedOperation deletion = tenant.delete(vpc.vpcPath()).reaches("BLOCKED");
        assertThat(firewall.policies).isEqualTo(before);

        db.sql(setDriver).params("TOY", vpc.resourceId()).update();
        deletion.retry().succeeds();
        assertThat(firewall.policies).hasSize(before.size() - 1);
    }

    @Test
    void offboardingEmptiesTheDomainAndTheFirewallAndWaitsUntilTheAllocationIsUnused() {
        Map<String, FirewallPolicy> before = Map.copyOf(firewall.policies);
        tenant.server(tenant.createVpc(TestTenant.WEB).approve().subnetId(0), "gpu003")
                .succeeds();
        ToyDomain domain = sandbox.context().getBean(ToyDomain.class);
        String path = "tenants/" + tenant.name() + "/offboarding";
        panel.patched.put("by-hand", tenant.name());

        assertThat(changesOn("offboarding", admin.post(path + "?dryRun=true", "")))
                .contains("Give back the colour of " + tenant.name());
        StartedOperation offboarding = admin.post(path, "").accepted().reaches("BLOCKED");
        assertThat(offboarding.error()).contains("is still patched");
        assertThat(domain.valueFor(tenant.name())).isPresent();

        panel.patched.remove("by-hand");
        offboarding.retry().succeeds();
        assertThat(panel.patched).doesNotContainValue(tenant.name());
        assertThat(domain.valueFor(tenant.name())).isEmpty();
        assertThat(firewall.policies).isEqualTo(before);
    }
}
