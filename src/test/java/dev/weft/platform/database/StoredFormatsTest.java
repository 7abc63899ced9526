package dev.weft.platform.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.weft.core.inventory.Hardware;
import dev.weft.core.isolation.Finding;
import dev.weft.core.tenant.Quotas;
import dev.weft.domain.infiniband.Topology;
import dev.weft.service.cluster.Layout;
import dev.weft.service.instance.Instance;
import dev.weft.service.peering.BorderPolicy;
import dev.weft.service.perimeter.RuleSheet;
import dev.weft.service.perimeter.Traffic;
import dev.weft.service.vpc.AclRule;
import dev.weft.service.vpc.Backing;
import dev.weft.service.vpc.PrecreatedNetwork;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Checks JSON as it is stored in existing databases. Never change these texts, because later releases must still read
 * them.
 */
class StoredFormatsTest {
    static Stream<Arguments> stored() {
        return Stream.of(
                arguments(Backing.class, """
                        {'vrf':'wv-1','l3Vni':50000,'vlan':2000,'leaves':['border1a'],'handoffs':[{'leaf':'border1a',
                        'port':'Ethernet1/49','tag':2,'address':'100.126.0.1/30','neighbor':'100.126.0.2','neighborAsn':65100}],
                        'egressAddress':'198.18.0.0'}"""),
                arguments(
                        PrecreatedNetwork.RegisteredSegment.class,
                        "{'ids':{'name':'n','vlan':3801,'vni':903801},'gateway':'10.200.1.1/24','leaves':['border1a']}"),
                arguments(
                        AclRule.class,
                        "{'action':'ALLOW','protocol':'TCP','source':'0.0.0.0/0','destination':'10.0.1.0/24','sourcePorts':'1-2','ports':'443'}"),
                arguments(BorderPolicy.class, """
                        {'filterRoutes':true,'bandwidthMbps':100,'premises':[{'port':'border1a:swp50','vlan':100,
                        'address':'169.254.0.1/30','neighbor':'169.254.0.2','asn':64999,'prefixes':['192.168.0.0/16']}]}"""),
                arguments(Finding.class, """
                        {'kind':'ROUTE_LEAK','system':'frontend','device':'leaf1','object':'VRF wv-1','tenants':['a','b'],'detail':'d',
                        'remedy':'00000000-0000-0000-0000-000000000001'}"""),
                arguments(Quotas.class, "{'vpcs':10,'subnets':50,'instances':32}"),
                arguments(Hardware.class, """
        {'name':'n','frontendPorts':['leaf1:Ethernet1/1'],'frontendMacs':['02:00:00:00:00:01'],'railPorts':['r:swp1'],
        'storagePorts':['s:swp1'],'guids':['f002c90300aa0001'],'scalableUnit':'su1','nvlinkDomain':'d1'}"""),
                arguments(
                        Instance.Nic.class, "{'subnetId':'00000000-0000-0000-0000-000000000001','address':'10.0.1.2'}"),
                arguments(Layout.class, """
        {'kind':'KUBERNETES','subnets':{'controlPlane':'00000000-0000-0000-0000-000000000001',
        'workers':'00000000-0000-0000-0000-000000000002','loadBalancer':'00000000-0000-0000-0000-000000000003'},
        'image':'os','sshKeys':['k'],'controlPlaneCount':1,'vip':'10.0.0.2','loadBalancerAddresses':['10.0.1.2'],
        'mtu':9000,'pods':{'podCidr':'10.128.0.0/16','serviceCidr':'10.129.0.0/16','overlay':'VXLAN','mtu':8950}}"""),
                arguments(Topology.class, """
        {'switches':[{'guid':'00000000000000a1','name':'leaf'}],'hostPorts':[{'guid':'0000000000000011',
        'adapter':'0000000000000010','description':'h','leaf':{'device':'00000000000000a1','port':1}}],
        'trunks':[{'one':{'device':'00000000000000a1','port':2},'other':{'device':'00000000000000b1','port':1}}]}"""),
                arguments(
                        Traffic.class,
                        "{'direction':'INBOUND','protocol':'TCP','source':'0.0.0.0/0','publicAddress':'198.18.0.9','ports':'443'}"),
                arguments(
                        Traffic.class,
                        "{'direction':'OUTBOUND','protocol':'ANY','source':'10.0.1.0/24','destination':'0.0.0.0/0'}"),
                // An approval's hash is computed from this text, so here even the order of the fields matters.
                arguments(RuleSheet.class, """
                        {'vpc':'a/b/c','vrf':'wv-1','handoff':[{'firewallInterface':'ethernet1/1','vlanTag':2,
                        'firewallAddress':'100.126.0.2/30','firewallAsn':65100,'leaf':'border1a','leafPort':'Ethernet1/49',
                        'leafAddress':'100.126.0.1/30','fabricAsn':65000}],'sourceNat':'198.18.0.0','includesHandoff':true,
                        'rules':[{'action':'ALLOW','from':'HANDOFF','to':'OUTSIDE','source':'10.0.1.0/24'}]}"""),
                arguments(RuleSheet.class, """
                        {'vpc':'a/b/c','vrf':'wv-1','handoff':[],'includesHandoff':false,'rules':[{'action':'ALLOW',
                        'from':'OUTSIDE','to':'HANDOFF','source':'0.0.0.0/0','destination':'198.18.0.9/32','protocol':'TCP',
                        'ports':'22','forwardTo':['10.0.1.5'],'expiresAt':'2027-01-31T18:00:00Z','reason':'r'}],'services':[],
                        'replaces':[],'review':{'exposes':['e'],'warnings':[{'code':'SHADOWED','message':'m'}]},'firewall':'F5'}"""));
    }

    @ParameterizedTest
    @MethodSource("stored")
    void isReadWholeAndWrittenTheSame(Class<?> type, String text) {
        String json = text.replace('\'', '"').replace("\n", "");

        assertThat(Json.write(Json.read(json, type))).isEqualTo(json);
    }
}
