#include "ui/settings/SettingsDialog.h"

#include "ui/settings/TrustDialog.h"
#include "ui/theme/Button.h"
#include "ui/theme/RunDelegate.h"

#include <QListWidget>
#include <QScreen>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

void addSection(QBoxLayout *body, const QString &title, QWidget *text, QWidget *button = nullptr)
{
    body->addSpacing(2);
    body->addWidget(new RunLabel({{title, uiFont(13, QFont::DemiBold)}}));
    QHBoxLayout *line = row(nullptr, {}, 12);
    line->addWidget(text, 1);
    if (button)
        line->addWidget(button);
    body->addLayout(line);
}

Run effectRun(RuleEffect effect)
{
    const auto [text, tone] = effect == RuleEffect::Allow
        ? std::pair(SettingsDialog::tr("Allow"), &Theme::green)
        : effect == RuleEffect::Ask ? std::pair(SettingsDialog::tr("Ask"), &Theme::amber)
                                    : std::pair(SettingsDialog::tr("Deny"), &Theme::red);
    return {.text = text, .font = uiFont(12, QFont::Medium), .token = tone, .minWidth = 44};
}

} // namespace

SettingsDialog::SettingsDialog(Backend &backend, const QString &root,
                               const std::optional<SandboxChecked> &sandbox, QWidget *parent)
    : FramedDialog(parent)
    , m_backend(backend)
    , m_root(root)
    , m_list(new QListWidget)
    , m_hint(new TextLabel({}, uiFont(12), &Theme::faint))
    , m_remove(new Button(tr("Remove")))
    , m_trustText(new TextLabel({}))
    , m_reviewTrust(new Button(tr("Review…")))
    , m_problem(new TextLabel({}, uiFont(12), &Theme::red))
{
    const Frame frame = makeFrame(tr("Settings"), {u"sliders"_s, &Theme::muted, 16}, root.section(u'/', -1));
    m_remove->setObjectName(u"remove"_s);
    m_reviewTrust->setObjectName(u"reviewTrust"_s);
    m_problem->hide();
    addSection(frame.body, tr("Rules"), m_hint, m_remove);
    frame.body->addWidget(makeRuleList(), 1);
    addSection(frame.body, tr("Trust"), m_trustText, m_reviewTrust);
    if (sandbox)
        addSection(
            frame.body, tr("Sandbox"),
            new TextLabel(sandboxText(*sandbox), uiFont(), sandbox->works() ? &Theme::muted : &Theme::amber));
    frame.body->addWidget(m_problem);

    Button *key = makeButton(tr("API key…"), u"key"_s);
    Button *close = makeButton(tr("Close"), u"close"_s);
    close->setKeyHint(tr("Esc"));
    frame.footer->addWidget(key);
    frame.footer->addStretch();
    frame.footer->addWidget(close);

    connect(close, &Button::clicked, this, &QDialog::reject);
    connect(key, &Button::clicked, this, &SettingsDialog::keyChangeRequested);
    connect(key, &Button::clicked, this, &QDialog::accept);
    connect(m_list, &QListWidget::currentRowChanged, this, &SettingsDialog::refreshRemoval);
    connect(m_reviewTrust, &Button::clicked, this, &SettingsDialog::reviewTrust);
    connect(m_remove, &Button::clicked, this, [this] {
        const Entry &entry = m_entries.at(m_list->currentRow());
        afterSaving(m_backend.removeRule(m_root, entry.rule, entry.effect));
    });
    // A stray key must not take away a rule that protects.
    addKey(QKeySequence::Delete, [this] {
        if (m_entries.value(m_list->currentRow()).effect == RuleEffect::Allow)
            m_remove->click();
    });
    resize(QSize(760, 580).boundedTo(screen()->availableSize() * 0.9));
    m_list->setFocus();
    present({});
    load();
}

QString SettingsDialog::sandboxText(const SandboxChecked &sandbox)
{
    if (!sandbox.enabled)
        return tr(
            "Off, by the setting “sandbox.enabled”. A command that is allowed can do whatever you can.");
    if (!sandbox.works())
        return tr("Not available, so every command that could change something asks, and projects' hooks do "
                  "not run. %1")
            .arg(sandbox.problem);
    return tr("On. Commands write only to the project and a /tmp of their own, see no credentials, and have "
              "no network unless you allow it.");
}

QString SettingsDialog::sourceOf(const RuleText &rule) const
{
    if (rule.source == RuleText::Source::AlwaysAllow)
        return tr("“Always allow”, in this project");
    return rule.source == RuleText::Source::User ? tr("Your settings")
                                                 : withHomeAsTilde(displayPath(rule.place, m_root));
}

QWidget *SettingsDialog::makeRuleList()
{
    m_list->setObjectName(u"rules"_s);
    m_list->setAccessibleName(tr("Rules"));
    m_list->setItemDelegate(new RunDelegate(
        28,
        [this](const QModelIndex &index) {
            const Entry entry = m_entries.value(index.row());
            return RunDelegate::Content{{effectRun(entry.effect), {entry.rule.text, codeFont()}},
                                        {Run::hint(sourceOf(entry.rule))}};
        },
        m_list));
    auto *box = new Surface(nullptr);
    box->setBox(&Theme::panel, &Theme::border, 6);
    row(box, {1, 6, 1, 6})->addWidget(m_list);
    return box;
}

void SettingsDialog::load()
{
    whenFinished(m_backend.readSettings(m_root), this, [this](const Result<Settings> &settings) {
        if (settings)
            present(*settings);
        else
            showProblem(settings.error());
    });
}

void SettingsDialog::present(const Settings &settings)
{
    const int row = m_list->currentRow();
    m_list->clear();
    m_entries.clear();
    const PermissionSettings &permissions = settings.permissions;
    for (const auto &[effect, rules] :
         {std::pair(RuleEffect::Deny, permissions.deny), std::pair(RuleEffect::Ask, permissions.ask),
          std::pair(RuleEffect::Allow, permissions.allow)}) {
        for (const RuleText &rule : rules) {
            m_entries.append({rule, effect});
            m_list->addItem(effectRun(effect).text + u' ' + rule.text);
        }
    }
    m_list->setCurrentRow(std::min(std::max(row, 0), m_list->count() - 1));
    refreshRemoval();

    m_trust = settings.trust;
    const QString summary = TrustDialog::summaryOf(m_trust.grants);
    m_reviewTrust->setVisible(!m_trust.grants.isEmpty());
    m_trustText->setText(
        m_root.isEmpty()               ? tr("No folder is open.")
            : m_trust.grants.isEmpty() ? tr("This folder's settings ask for nothing that needs your trust.")
            : m_trust.state == FolderTrust::State::Trusted ? tr("Trusted, with %1.").arg(summary)
                                                           : tr("Not trusted. It asks for %1.").arg(summary));
}

void SettingsDialog::showProblem(const Error &error)
{
    m_problem->setText(error.message);
    m_problem->show();
}

void SettingsDialog::refreshRemoval()
{
    const RuleText rule = m_entries.value(m_list->currentRow()).rule;
    m_remove->setEnabled(rule.isRemovable());
    m_hint->setText(m_entries.isEmpty() ? tr("None yet. “Always allow” in a command's dialog adds one.")
                        : rule.isRemovable()
                        ? tr("Deny beats ask, and ask beats allow.")
                        : tr("Systole does not write where this rule comes from. Remove it there."));
}

void SettingsDialog::reviewTrust()
{
    auto *dialog = new TrustDialog(m_root, m_trust.grants, this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &TrustDialog::answered, this, [this, grants = m_trust.grants](bool trusted) {
        afterSaving(m_backend.saveTrust(m_root, grants, trusted));
    });
    dialog->open();
}

void SettingsDialog::afterSaving(const QFuture<Result<void>> &saving)
{
    emit saveStarted(saving);
    whenFinished(saving, this, [this](const Result<void> &saved) {
        if (!saved)
            showProblem(saved.error());
        load();
    });
}

} // namespace systole
