apiVersion: v2
name: weft
description: An open network manager for GPU clouds. PostgreSQL and an OIDC provider are yours to bring.
type: application
version: 0.1.0
appVersion: 0.1.0
