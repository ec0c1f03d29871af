@param String title
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">
<title>${title}</title>
<link rel="icon" href="/static/logo.svg">
<link rel="stylesheet" href="/static/base.css">
<link rel="stylesheet" href="/static/components.css">
<link rel="stylesheet" href="/static/screens.css">
<link rel="stylesheet" href="/static/discussion.css">
<link rel="stylesheet" href="/static/journal.css">
<link rel="stylesheet" href="/static/knowledge.css">
<link rel="stylesheet" href="/static/metrics.css">
<link rel="stylesheet" href="/static/search.css">
<link rel="stylesheet" href="/static/library.css">
<link rel="stylesheet" href="/static/bound.css">
<link rel="stylesheet" href="/static/writeup.css">
