package dev.weft.testing;

import java.util.UUID;

/** A tenant of a test's own, with one project, for whom the portal acts. */
public record Customer(Api portal, String name) {
    public static final String PROJECT = "research";
    public static final String WEB = "{'name': 'web', 'cidr': '10.0.1.0/24'}";
    public static final String DB = "{'name': 'db', 'cidr': '10.0.2.0/24'}";

    public static Customer of(Api sandbox) {
        Customer customer = new Customer(sandbox.as("portal"), unique("tenant"));
        customer.portal.post("tenants", "{'name': '%s'}", customer.name).expect(201);
        customer.addProject(PROJECT);
        return customer;
    }

    public static String unique(String prefix) {
        return prefix + "-" + UUID.randomUUID().toString().substring(0, 8);
    }

    public void addProject(String project) {
        portal.post("tenants/" + name + "/projects", "{'name': '%s'}", project).expect(201);
    }

    /** The tenant's own administrator. */
    public Api admin() {
        return portal.signIn("{'subject': 'admin@%s', 'roles': ['tenant-admin'], 'tenant': '%s'}", name, name);
    }

    public Customer through(Api caller) {
        return new Customer(caller, name);
    }

    /** A request body with this tenant, its project, a new name and the given fields. */
    public String body(String fields) {
        return "{'tenant': '%s', 'project': '%s', 'name': '%s', %s}".formatted(name, PROJECT, unique("it"), fields);
    }

    public Reply askForVpc(String... subnets) {
        return portal.post("vpcs", body("'subnets': [" + String.join(", ", subnets) + "]"));
    }

    public Started createVpc(String... subnets) {
        return askForVpc(subnets).accepted();
    }

    /** A READY VPC whose approval is still open. */
    public Started readyVpc(String... subnets) {
        return createVpc(subnets).awaitsApproval();
    }

    public Started allocate(String reference) {
        return portal.post("vpcs", body("'reference': '" + reference + "'")).accepted();
    }

    public Started addSubnet(Started vpc, String subnet) {
        return portal.post(vpc.vpcPath() + "/subnets", subnet).accepted();
    }

    public Started delete(String path) {
        return portal.delete(path).accepted();
    }
}
