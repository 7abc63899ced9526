package dev.weft.driver.apstra;

import dev.weft.platform.device.KnownSettings;
import java.util.Map;

/**
 * The fields of Apstra's objects that cannot move tenants' packets, or cannot while they have their default values. The
 * manual's page for Apstra lists them in words.
 */
final class HarmlessSettings {
    static final KnownSettings ZONE = new KnownSettings("""
            id label vrf_name vrf_description tags junos_evpn_irb_mode vtep_addressing sz_type=evpn|l3_fabric
            addressing_support=ipv4 disable_ipv4=false routing_policy_id= route_target= rt_policy""");

    static final KnownSettings NETWORK = new KnownSettings("""
            id label description tags l3_mtu l3_connectivity vn_type=vxlan dhcp_service=dhcpServiceDisabled
            ipv6_enabled=false ipv6_subnet= virtual_gateway_ipv6_enabled=false virtual_gateway_ipv6= virtual_mac=
            switching_zone_id= route_target= rt_policy bound_to svi_ips""");

    static final KnownSettings ROUTE_TARGETS = new KnownSettings("import_RTs= export_RTs=");
    static final KnownSettings BINDING = new KnownSettings("system_id vlan_id access_switch_node_ids=");
    static final KnownSettings SVI = new KnownSettings("system_id ipv4_mode ipv4_addr ipv6_mode=disabled ipv6_addr=");

    static final KnownSettings LINK = new KnownSettings("link_id sz_id sz_label vlan_id endpoints");
    static final KnownSettings LINK_END = new KnownSettings("system interface subinterface");
    static final KnownSettings SUBINTERFACE =
            new KnownSettings("id type if_type ipv4_addr ipv4_addr_type=numbered ipv6_addr_type= ipv6_addr=");

    static final KnownSettings TEMPLATE_POLICY =
            new KnownSettings("id label description tags user_data visible policy_type_name attributes");

    /** The attributes of each kind of policy that a template can have and still be understood. */
    static final Map<String, KnownSettings> PRIMITIVES = Map.of(
            "batch", new KnownSettings("subpolicies"),
            "pipeline", new KnownSettings("first_subpolicy second_subpolicy resolver="),
            "AttachSingleVLAN", new KnownSettings("vn_node_id tag_type=untagged|vlan_tagged"),
            "AttachMultipleVLAN", new KnownSettings("untagged_vn_node_id tagged_vn_node_ids"),
            "AttachLogicalLink", new KnownSettings("""
                    security_zone vlan_id l3_mtu interface_type=tagged ipv4_addressing_type=numbered ipv6_addressing_type=none"""),
            "AttachBgpOverSubinterfacesOrSvi", new KnownSettings("""
                    bfd ttl password keepalive_timer holdtime_timer local_asn= ipv4_safi=true ipv6_safi=false
                    neighbor_asn_type=static peer_from=interface peer_to=interface_or_ip_endpoint
                    session_addressing_ipv4=addressed session_addressing_ipv6=none"""),
            "AttachStaticRoute", new KnownSettings("network=0\\.0\\.0\\.0/0 share_ip_endpoint=false"));

    static final KnownSettings CONFIGLET = new KnownSettings("id label condition configlet");
    static final KnownSettings CONFIGLET_BODY = new KnownSettings("display_name ref_archs generators");
    static final KnownSettings GENERATOR = new KnownSettings("""
            config_style=junos section=system|set_based_system template_text negation_template_text= filename=""");

    static final KnownSettings DEFAULT_ROUTING_POLICY = new KnownSettings("""
            id label description expect_default_ipv4_route expect_default_ipv6_route policy_type=default_immutable
            import_policy=default_only export_policy extra_import_routes= extra_export_routes= aggregate_prefixes=""");

    static final KnownSettings DEFAULT_EXPORTS = new KnownSettings("""
            loopbacks l2edge_subnets l3edge_server_links spine_leaf_links spine_superspine_links static_routes=false""");

    static final KnownSettings FABRIC = new KnownSettings("""
            fabric_l3_mtu default_svi_l3_mtu external_router_mtu max_evpn_routes max_external_routes max_fabric_routes
            max_mlag_routes anti_affinity default_anycast_gw_mac esi_mac_msb evpn_generate_type5_host_routes ipv6_enabled
            junos_evpn_duplicate_mac_recovery_time junos_evpn_max_nexthop_and_interface_number
            junos_evpn_routing_instance_type junos_ex_overlay_ecmp junos_graceful_restart optimise_sz_footprint
            spine_leaf_links spine_superspine_links overlay_control_protocol=evpn""");

    /** For an object of which Weft understands nothing. */
    static final KnownSettings ANY_OBJECT = new KnownSettings("id description tags");

    private HarmlessSettings() {}
}
