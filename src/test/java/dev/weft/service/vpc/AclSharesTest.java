package dev.weft.service.vpc;

import static dev.weft.testing.Acls.allow;
import static dev.weft.testing.Acls.put;
import static dev.weft.testing.Acls.subnet;
import static dev.weft.testing.TestTenant.WEB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.testing.Acls;
import dev.weft.testing.SandboxTest;
import dev.weft.testing.StartedOperation;
import dev.weft.testing.TestTenant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Tests the limit on a tenant's ACL entries on NDFC. The limit is 384 entries, and an ACL takes two besides its rules.
 */
class AclSharesTest extends SandboxTest {
    private static final String GATEWAY = "10.0.1.1/24";

    @Test
    void aVpcWhoseMirroredRepliesWouldFillABorderLeafIsRefusedAndReservesNothing() {
        List<String> vrfs = frontend().vrfs();
        String[] subnets = IntStream.range(0, 50)
                .mapToObj(n -> subnet(n, Acls.of(200, "UDP")))
                .toArray(String[]::new);

        customer.askForVpc(subnets).refused(409, "LIMIT_EXCEEDED", "would take 500100 entries", "share is 384");

        assertThat(portal.get("vpcs?tenant=" + customer.name()).list("/items")).isEmpty();
        assertThat(frontend().vrfs()).isEqualTo(vrfs);
    }

    @Test
    void aTenantsVpcsShareOneBudgetToTheLastEntryAndAnotherTenantHasItsOwn() {
        StartedOperation first = customer.readyVpc(subnet(1, Acls.of(200, "TCP")));
        StartedOperation second = customer.readyVpc(WEB);

        put(second, 0, Acls.of(181, "TCP")).refused(409, "LIMIT_EXCEEDED", "acl: ", "would take 385 entries");
        portal.put(second.subnetPath(0) + "/acl?dryRun=true", Acls.of(181, "TCP"))
                .refused(409, "LIMIT_EXCEEDED");
        put(second, 0, Acls.of(180, "TCP")).accepted().succeeds();

        assertThat(frontend().acl(first.vrf(), GATEWAY)).hasSize(202);
        assertThat(frontend().acl(second.vrf(), GATEWAY)).hasSize(182);
        customer.askForVpc(subnet(1, "[]")).refused(409, "LIMIT_EXCEEDED", "subnets: ");
        customer.readyVpc(WEB);
        TestTenant.of(ANONYMOUS).readyVpc(subnet(1, Acls.of(1, "TCP")));

        customer.delete(first.subnetPath(0) + "/acl").succeeds();
        customer.readyVpc(subnet(1, "[]"));
    }

    @Test
    void aNewSubnetPaysForTheRepliesThatItsSiblingsMirrorIntoIt() {
        StartedOperation vpc = customer.readyVpc(subnet(1, Acls.of(191, "UDP")));

        portal.post(vpc.vpcPath() + "/subnets", subnet(2, "[]")).refused(409, "LIMIT_EXCEEDED", "take 386 entries");

        customer.addSubnet(vpc, TestTenant.DB).awaitsApproval();
        put(vpc, 1, "[]").refused(409, "LIMIT_EXCEEDED", "take 386 entries");
        assertThat(frontend().acl(vpc.vrf(), "10.0.2.1/24")).isEmpty();
    }

    @Test
    void requestsAtTheSameMomentCannotExceedTheShareTogether() {
        List<StartedOperation> vpcs = together(4, n -> customer.readyVpc(WEB));
        List<String> paths = vpcs.stream().map(vpc -> vpc.subnetPath(0)).toList();

        assertThat(together(
                        4,
                        n -> portal.put(paths.get(n) + "/acl", Acls.of(200, "TCP"))
                                .status()))
                .containsExactlyInAnyOrder(202, 409, 409, 409);
    }

    @Test
    void aWideRangeIsOneLineAndCountsAsTheBlocksThatTheSwitchMakesOfIt() {
        StartedOperation vpc = customer.readyVpc(subnet(1, "[" + allow("TCP", "1024-65535") + "]"));

        assertThat(frontend().acl(vpc.vrf(), GATEWAY)).contains("permit tcp 10.0.0.0/8 10.0.1.0/24 range 1024 65535");
        put(
                        vpc,
                        0,
                        "[{'action': 'ALLOW', 'protocol': 'TCP', 'source': 'any', 'sourcePorts': '1-65534', 'ports': '1-65534'}]")
                .refused(409, "LIMIT_EXCEEDED", "acl[0]: this rule would take 900 ACL entries");
    }

    @Test
    void aTenantWhoseStoredAclsExceedTheWholeTableCanShrinkThemStepByStepButNotGrowThem() {
        StartedOperation vpc = customer.readyVpc(subnet(1, "[]"), subnet(2, "[]"), subnet(3, "[]"));
        Acls.store(SANDBOX, vpc, "acl", Acls.of(199, "UDP"));

        put(vpc, 0, Acls.of(200, "UDP")).refused(409, "LIMIT_EXCEEDED");
        put(vpc, 0, Acls.of(198, "UDP")).accepted().succeeds();
        assertThat(frontend().acl(vpc.vrf(), GATEWAY)).hasSize(2 + 198 + 2 * 199);

        customer.delete(vpc.vpcPath()).succeeds();
    }
}
