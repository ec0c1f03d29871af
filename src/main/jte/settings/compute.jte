@import dev.sagan.compute.BackendSettings.Kind
@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.Icon
@import dev.sagan.web.page.State
@import dev.sagan.web.settings.ComputePage
@import dev.sagan.web.settings.SettingsTab
@param Frame frame
@param ComputePage page
@param String refusal = null
!{var form = page.form(); var kind = page.kind(); var saved = page.saved(); var check = page.check();}
@template.settings.frame(frame = frame, tab = SettingsTab.COMPUTE, content = @`
  <p class="muted">A back end is a place where jobs run. A plan chooses one by its name, in <code>backend</code>.</p>
  <ul class="rows compact">
    @for(var backend : page.backends())
      <li>
        <div><h3>${backend.name()}</h3><small>${backend.words()}</small></div>
        @if(!backend.equals(saved))<a class="btn" href="${ComputePage.href(backend.name())}" aria-label="Edit ${backend.name()}">Edit</a>@endif
      </li>
    @endfor
  </ul>
  <div class="buttons">
    @for(var addable : ComputePage.ADDABLE)
      <a class="btn" href="${ComputePage.addHref(addable)}">Add ${addable.label()}</a>
    @endfor
  </div>
  <form class="form" method="post" action="${page.action()}">
    <h2>${saved == null ? "New " + kind.label() + " back end" : saved.name()}</h2>
    @template.part.refusal(refusal)
    @if(check != null)
      <div class="panel" role="status">
        <p>
          @template.part.state(check.ok() ? State.notice(Icon.OK, "Saved, and it answers") : State.notice(Icon.WARN, "Saved, but it cannot be used"))
          @for(var line : check.summary().lines().toList())<small class="indented">@template.part.message(line)</small>@endfor
          @if(!check.unusedGpus().isEmpty())
            <small class="indented">To share its GPUs out among jobs, set GPUs to <code>${page.allGpus()}</code>.</small>
          @endif
        </p>
      </div>
    @endif
    @template.part.csrf(frame)
    @if(saved == null)
      @template.part.input(label = "Name", name = "name", value = form.name(), required = true, hint = "What plans call it, such as lab.")
    @endif
    @if(kind == Kind.SSH || kind == Kind.SLURM)
      <div class="pair">
        @template.part.input(label = "Host", name = "host", value = form.host(), required = kind == Kind.SSH,
          hint = "A name from the server's ssh config, or user@host. "
            + (kind == Kind.SSH ? "It must let the server in without asking." : "If empty, the server's own machine is the login node."))
        @template.part.input(label = "Folder", name = "folder", value = form.folder(),
          hint = "For jobs and caches" + (kind == Kind.SSH ? "" : ", shared with the compute nodes") + ". If empty, sagan-jobs in the home there.")
      </div>
      @template.part.input(label = "ssh config", name = "sshConfig", value = form.sshConfig(),
        hint = "A file on the server. If empty, ~/.ssh/config.")
    @endif
    @if(kind == Kind.LOCAL || kind == Kind.SSH)
      @template.part.input(label = "GPUs", name = "gpus", value = form.gpus(),
        hint = "Those to share out among jobs, such as 0, 1. Save and check finds them.")
    @elseif(kind == Kind.SLURM)
      <div class="pair">
        @template.part.input(label = "Partition", name = "partition", value = form.partition(), hint = "If empty, the cluster's default.")
        @template.part.input(label = "Account", name = "account", value = form.account(), hint = "If empty, your default.")
      </div>
      @template.part.textArea(label = "More sbatch options", name = "options", value = form.options(), rows = 2, code = true,
        hint = "One to a line, such as --mem=32G.")
      @template.part.textArea(label = "Set-up lines", name = "setup", value = form.setup(), rows = 2, code = true,
        hint = "Run before each job, such as module load cuda.")
    @elseif(kind == Kind.KUBERNETES)
      @template.part.input(label = "kubeconfig", name = "kubeconfig", value = form.kubeconfig(),
        hint = "A file on the server. If empty, the usual one.")
      <div class="pair">
        @template.part.input(label = "Context", name = "context", value = form.context(),
          hint = "If empty, whichever is current at the time. Name it if you switch between clusters.")
        @template.part.input(label = "Namespace", name = "namespace", value = form.namespace(), hint = "If empty, the context's.")
      </div>
      <div class="pair">
        @template.part.input(label = "Image", name = "image", value = form.image(), hint = "For jobs that name none.")
        @template.part.input(label = "Cache claim", name = "cacheClaim", value = form.cacheClaim(),
          hint = "A persistent volume claim that keeps caches between jobs.")
      </div>
      @template.part.input(label = "Storage class", name = "storageClass", value = form.storageClass(),
        hint = "Gives each job a volume of its own. Without one, files that Sagan has not copied end with the Pod.")
    @else
      @if(saved != null)
        @template.part.input(label = "Accounts", name = "accounts", value = form.accounts(),
          hint = "The default first. Take one out to forget its key.")
      @endif
      <div class="pair">
        @template.part.input(label = saved == null ? "Account" : "Account to add, or give a new key", name = "account", value = form.account(),
          required = saved == null, hint = "Your name for it, such as team or personal.")
        @template.part.input(label = "API key", name = "key", type = "password", autocomplete = "new-password", required = saved == null,
          hint = "Stored encrypted, and never shown again.")
      </div>
      @template.part.input(label = "API address", name = "apiUrl", value = form.apiUrl(), hint = "If empty, RunPod's own.")
    @endif
    @template.part.input(label = "Jobs at once", name = "limit", value = form.limit(), type = "number", required = saved != null,
      hint = "Over all experiments. The rest wait for a place. A lower limit stops no running job.")
    <div class="buttons">
      <button class="btn solid">${saved == null ? "Add" : "Save"}</button>
      @if(saved != null)
        <button class="btn" name="check" value="true">Save and check</button>
        @if(kind != Kind.LOCAL)<button class="btn" formaction="${page.action()}/remove" formnovalidate>Remove</button>@endif
      @endif
    </div>
  </form>
`)
