@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.Icon
@import dev.sagan.web.page.Live
@import dev.sagan.web.page.State
@import gg.jte.Content
@param Frame frame
@param String title
@param Area area
@param Live live = null
@param Content content
<!doctype html>
<html lang="en">
<head>
@template.layout.head(frame.title(title))
<link rel="stylesheet" href="/static/board.css">
<link rel="stylesheet" href="/static/ideas.css">
<link rel="stylesheet" href="/static/overlays.css">
@template.layout.installable()
<script src="/static/theme.js"></script>
<meta name="htmx-config"
      content='{"includeIndicatorStyles":false,"allowEval":false,"allowScriptTags":false,
                "historyEnabled":false,"disableInheritance":true}'>
<script defer src="/webjars/htmx.org/2.0.10/dist/htmx.min.js"></script>
<script type="module" src="/static/sagan.js"></script>
<script type="module" src="/static/copy.js"></script>
<script type="module" src="/static/palette.js"></script>
<script type="module" src="/static/sheet.js"></script>
<script type="module" src="/static/shortcuts.js"></script>
<script type="module" src="/static/writeup.js"></script>
<script type="module" src="/static/discussion.js"></script>
<script type="module" src="/static/chat.js"></script>
<link rel="stylesheet" href="/static/chat.css">
</head>
<body class="app">
<a class="skip" href="#main">Skip to content</a>
<header class="sidebar">
  <a class="brand" href="/">@template.part.icon(Icon.LOGO)Sagan</a>
  <a class="find" href="/search" data-opens="palette" aria-label="Search">
    @template.part.icon(Icon.SEARCH)<span>Search</span><kbd class="push">/</kbd>
  </a>
  <a class="bell" href="/notifications">
    @template.part.icon(Icon.BELL)<span class="sr">Notifications</span>@template.notification.unread(frame)
  </a>
  <a class="find chat-opener" href="/chat" aria-label="Chat">@template.part.icon(Icon.CHAT)<span>Chat</span><kbd class="push">g c</kbd></a>
  <nav class="nav" aria-label="Main">
    <ul>
      @for(var link : Area.values())
        <li>
          <a href="${link.href()}" aria-current="${link == area ? "page" : null}">
            @template.part.icon(link.icon())${link.label()}
            @if(link == Area.INBOX)
              <span class="count" id="inbox-count" hidden="${frame.inboxCount() == 0}">
                <span>${frame.inboxCount()}</span><span class="sr"> waiting for you</span>
              </span>
            @elseif(link == Area.NOTIFICATIONS)
              @template.notification.unread(frame)
            @endif
          </a>
        </li>
      @endfor
      <li class="more"><a href="/search" data-opens="palette">@template.part.icon(Icon.MORE)More</a></li>
    </ul>
  </nav>
  <div class="sidebar-foot">
    <p id="offline" role="status" hidden>@template.part.state(State.notice(Icon.WARN, "Reconnecting…"))</p>
    @if(frame.needsPassword())
      <a href="/settings">Set a password<small class="wide">so that you can sign in without a link</small></a>
    @endif
    <div class="buttons">
      <button class="btn quiet" data-switch-theme>@template.part.icon(Icon.THEME)Theme</button>
      <button class="btn quiet" data-opens="shortcuts">@template.part.icon(Icon.ASK)Shortcuts</button>
    </div>
  </div>
</header>
@if(live == null)
  <main id="main" data-stream="/changes">@template.agent.banners(frame)${content}</main>
@else
  <main id="main" data-stream="${live.stream()}" data-source="${live.source()}" data-seal="${live.seal()}"
        hx-ext="morph" hx-sync="this:queue last">@template.agent.banners(frame)${content}</main>
@endif
@template.chat.dock()
@template.layout.overlays()
</body>
</html>
