#include "ui/settings/PermissionsPage.h"

#include "core/base/Paths.h"
#include "ui/settings/TrustDialog.h"
#include "ui/widgets/Button.h"
#include "ui/widgets/DisplayText.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/SpanDelegate.h"

#include <QListWidget>
#include <QShortcut>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

void addSection(QBoxLayout *body, const QString &title, QWidget *text, QWidget *button = nullptr)
{
    body->addSpacing(2);
    body->addWidget(new SpanLabel({{title, uiFont(13, QFont::DemiBold)}}));
    QHBoxLayout *line = row(nullptr, {}, 12);
    line->addWidget(text, 1);
    if (button)
        line->addWidget(button);
    body->addLayout(line);
}

TextSpan effectSpan(RuleEffect effect)
{
    const auto [text, tone] = effect == RuleEffect::Allow
        ? std::pair(PermissionsPage::tr("Allow"), &Theme::green)
        : effect == RuleEffect::Ask ? std::pair(PermissionsPage::tr("Ask"), &Theme::amber)
                                    : std::pair(PermissionsPage::tr("Deny"), &Theme::red);
    return {.text = text, .font = uiFont(12, QFont::Medium), .token = tone, .minWidth = 44};
}

} // namespace

PermissionsPage::PermissionsPage(Backend &backend, const QString &root,
                                 const std::optional<SandboxChecked> &sandbox, QWidget *parent)
    : QWidget(parent)
    , m_backend(backend)
    , m_root(root)
    , m_list(new QListWidget)
    , m_hint(new TextLabel({}, uiFont(12), &Theme::faint))
    , m_remove(new Button(tr("Remove")))
    , m_trustText(new TextLabel({}))
    , m_reviewTrust(new Button(tr("Review…")))
{
    QVBoxLayout *body = column(this, {}, 8);
    m_remove->setObjectName(u"remove"_s);
    m_reviewTrust->setObjectName(u"reviewTrust"_s);
    addSection(body, tr("Rules"), m_hint, m_remove);
    body->addWidget(makeRuleList(), 1);
    addSection(body, tr("Trust"), m_trustText, m_reviewTrust);
    if (sandbox)
        addSection(
            body, tr("Sandbox"),
            new TextLabel(sandboxText(*sandbox), uiFont(), sandbox->works() ? &Theme::muted : &Theme::amber));

    connect(m_list, &QListWidget::currentRowChanged, this, &PermissionsPage::refreshRemoval);
    connect(m_reviewTrust, &Button::clicked, this, &PermissionsPage::reviewTrust);
    connect(m_remove, &Button::clicked, this, [this] {
        const Entry &entry = m_entries.at(m_list->currentRow());
        afterSaving(m_backend.removeRule(m_root, entry.rule, entry.effect));
    });
    // The Delete key removes only allow rules, so that a stray key press cannot remove a deny or ask rule.
    auto *removal = new QShortcut(QKeySequence::Delete, this);
    removal->setAutoRepeat(false);
    connect(removal, &QShortcut::activated, this, [this] {
        if (m_entries.value(m_list->currentRow()).effect == RuleEffect::Allow)
            m_remove->click();
    });
    present({});
    load();
}

void PermissionsPage::focus()
{
    m_list->setFocus();
}

QString PermissionsPage::sandboxText(const SandboxChecked &sandbox)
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

QString PermissionsPage::sourceOf(const RuleText &rule) const
{
    if (rule.source == RuleText::Source::AlwaysAllow)
        return tr("“Always allow”, in this project");
    return rule.source == RuleText::Source::User ? tr("Your settings")
                                                 : withHomeAsTilde(displayPath(rule.place, m_root));
}

QWidget *PermissionsPage::makeRuleList()
{
    m_list->setObjectName(u"rules"_s);
    m_list->setAccessibleName(tr("Rules"));
    m_list->setItemDelegate(new SpanDelegate(
        28,
        [this](const QModelIndex &index) {
            const Entry entry = m_entries.value(index.row());
            return SpanDelegate::Content{{effectSpan(entry.effect), {entry.rule.text, codeFont()}},
                                         {TextSpan::hint(sourceOf(entry.rule))}};
        },
        m_list));
    return boxed(m_list, {1, 6, 1, 6});
}

void PermissionsPage::load()
{
    whenFinished(m_backend.readSettings(m_root), this, [this](const Result<Settings> &settings) {
        if (settings)
            present(*settings);
        else
            emit failed(settings.error());
    });
}

void PermissionsPage::present(const Settings &settings)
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
            m_list->addItem(effectSpan(effect).text + u' ' + rule.text);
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

void PermissionsPage::refreshRemoval()
{
    const RuleText rule = m_entries.value(m_list->currentRow()).rule;
    m_remove->setEnabled(rule.isRemovable());
    m_hint->setText(m_entries.isEmpty() ? tr("None yet. “Always allow” in a command's dialog adds one.")
                        : rule.isRemovable()
                        ? tr("Deny beats ask, and ask beats allow.")
                        : tr("Systole does not write where this rule comes from. Remove it there."));
}

void PermissionsPage::reviewTrust()
{
    auto *dialog = new TrustDialog(m_root, m_trust.grants, this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &TrustDialog::answered, this, [this, grants = m_trust.grants](bool trusted) {
        afterSaving(m_backend.saveTrust(m_root, grants, trusted));
    });
    dialog->open();
}

void PermissionsPage::afterSaving(const QFuture<Result<void>> &saving)
{
    emit saveStarted(saving);
    load();
}

} // namespace systole
