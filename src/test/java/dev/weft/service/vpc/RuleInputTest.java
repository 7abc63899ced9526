package dev.weft.service.vpc;

import static dev.weft.testing.TestTenant.WEB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.testing.Acls;
import dev.weft.testing.Reply;
import dev.weft.testing.SandboxTest;
import dev.weft.testing.StartedOperation;
import dev.weft.testing.VpcPerimeterClient;
import org.junit.jupiter.api.Test;

/** Addresses and ports as people type them. */
class RuleInputTest extends SandboxTest {

    @Test
    void anAclTakesABareAddressAListOfPortsAndAny() {
        StartedOperation vpc = customer.readyVpc(Acls.subnet(1, """
                [{'action': 'ALLOW', 'protocol': 'TCP', 'source': '203.0.113.7', 'ports': '443, 80,8000-8100'},
                 {'action': 'DENY', 'protocol': 'UDP', 'source': 'Any', 'destination': '10.0.1.9', 'ports': 'ANY'},
                 {'action': 'ALLOW', 'protocol': 'UDP', 'source': 'any', 'sourcePorts': '0-65535', 'ports': '1-65535'},
                 {'action': 'ALLOW', 'protocol': 'ICMP', 'source': 'any', 'ports': 'any'}]"""));

        assertThat(frontend().acl(vpc.vrf(), "10.0.1.1/24"))
                .containsExactly(
                        "permit tcp any 10.0.1.0/24 established",
                        "permit tcp 203.0.113.7/32 10.0.1.0/24 eq www",
                        "permit tcp 203.0.113.7/32 10.0.1.0/24 eq 443",
                        "permit tcp 203.0.113.7/32 10.0.1.0/24 range 8000 8100",
                        "deny udp any 10.0.1.9/32",
                        "permit udp any 10.0.1.0/24",
                        "permit icmp any 10.0.1.0/24",
                        "deny ip any any");
        Reply subnet = portal.get(vpc.subnetPath(0));
        assertThat(subnet.text("/acl/0/source")).isEqualTo("203.0.113.7/32");
        assertThat(subnet.each("/acl", "/ports")).containsExactly("80,443,8000-8100", "", "1-65535", "");
    }

    @Test
    void aPerimeterRuleTakesTheSameFormsAndItsApproverIsWarnedOfAPortInsideAList() {
        VpcPerimeterClient edge = new VpcPerimeterClient(customer.createVpc(WEB).approve());
        String address = edge.nat("10.0.1.5");

        StartedOperation change = edge.add(
                VpcPerimeterClient.inbound("203.0.113.7", address, "22,443"),
                VpcPerimeterClient.outbound("10.0.1.5", "198.51.100.9", "any"));
        assertThat(change.approval().at("/sheet/review/warnings").toString()).contains("SSH (22)");
        change.approve();

        assertThat(edge.read().each("/rules", "/ports")).containsExactly("", "22,443", "");
        assertThat(edge.file("csv"))
                .contains(
                        "203.0.113.7/32," + address + "/32,TCP,22,22,",
                        "203.0.113.7/32," + address + "/32,TCP,443,443,",
                        "10.0.1.5/32,198.51.100.9/32,TCP,,,");

        edge.remove(edge.ruleIds().get(1)).approve();
        assertThat(edge.file("csv")).doesNotContain("203.0.113.7");
    }

    @Test
    void aListOfMoreThanSixteenPortsIsRefused() {
        String ports = "1,3,5,7,9,11,13,15,17,19,21,23,25,27,29,31,33";

        customer.askForVpc(Acls.subnet(1, "[" + Acls.allow("TCP", ports) + "]"))
                .refused(400, "INVALID_VALUE", "subnets[0].acl[0].ports: a list has at most 16");
    }
}
