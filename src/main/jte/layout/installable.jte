<link rel="manifest" href="/static/manifest.json">
<link rel="apple-touch-icon" href="/static/icon-192.png">
<link rel="stylesheet" href="/static/health.css">
<link rel="stylesheet" href="/static/phone.css">
<script type="module" src="/static/installed.js"></script>
