title: Keep Them Guessing
author: The Keep Them Guessing authors
logo: book/_tools/logo.svg
only_build_toc_files: true
exclude_patterns: [".*", "**/.*", _build, book/_live, book/_tools]

execute:
  timeout: 600 # The first run of a card game compiles it.
  stderr_output: warn

html:
  favicon: book/_tools/logo.svg
  extra_footer: >-
    <p><em>Keep Them Guessing</em> is a book on mixed strategies. Its numbers are computed by
    <code>gamelib</code>, and its experiments run in your browser: nothing you do leaves it.</p>

latex:
  use_jupyterbook_latex: false # Unused, and it would keep the build to one core.

sphinx:
  recursive_update: true
  local_extensions:
    book._live: .
    book._tools.theme: .
    book._tools.results: .
    book._tools.travel: .
    book._tools.search: .
    book._tools.offline: .
  config:
    language: en
    templates_path: [book/_tools/templates]
    html_static_path: [book/_tools/static]
    html_css_files: [finding.css]
    html_sidebars:
      "**": [navbar-logo.html, search-button-field.html, take-away.html, sbt-sidebar-nav.html]
    nb_execution_mode: inline # {eval} needs the kernel while the page is read.
    nb_execution_show_tb: true
    nb_eval_name_regex: ".*"
    nb_render_markdown_format: myst
    nb_code_prompt_show: Show the code
    nb_code_prompt_hide: Hide the code
    # A page shows an experiment's HTML, and book/_live brings that to life.
    nb_mime_priority_overrides: [[html, application/vnd.jupyter.widget-view+json, null]]
    nb_ipywidgets_js: {} # The usual scripts come from other hosts.
    myst_heading_anchors: 3
    myst_update_mathjax: false
    mathjax_path: mathjax/tex-chtml.js
    mathjax3_config:
      options: {ignoreHtmlClass: bd-container, processHtmlClass: "math|gl-panel"}
    html_context: {default_mode: auto}
    html_theme_options:
      logo: {text: Keep Them Guessing, alt_text: ""}
      navbar_persistent: []
      use_fullscreen_button: false
      footer_content_items: [extra-footer.html]
      pygments_light_style: a11y-high-contrast-light
      pygments_dark_style: a11y-high-contrast-dark
