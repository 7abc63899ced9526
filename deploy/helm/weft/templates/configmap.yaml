apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}
  labels: {{- include "weft.labels" . | nindent 4 }}
data:
  site.yaml: {{ .Values.site | toJson }}
  weft.yaml: {{ .Values.settings | toJson }}
