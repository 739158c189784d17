#include "ui/composer/Composer.h"

#include "core/base/Text.h"
#include "ui/composer/ModelPicker.h"
#include "ui/composer/PromptEdit.h"
#include "ui/composer/PromptHistory.h"
#include "ui/theme/SegmentSwitch.h"

using namespace Qt::StringLiterals;

namespace systole {

Composer::Composer(PermissionMode mode, const QString &modelId, const CompletionList::ListFiles &listFiles,
                   QWidget *parent)
    : Surface(&Theme::bg, {}, parent)
    , m_edit(new PromptEdit)
    , m_history(new PromptHistory(*m_edit, this))
    , m_picker(new ModelPicker(modelId))
    , m_send(new Button(tr("Send"), Button::Look::Primary))
    , m_stop(new Button(tr("Stop")))
    , m_modes(new SegmentSwitch(28))
{
    m_edit->setObjectName(u"prompt"_s);
    m_send->setObjectName(u"send"_s);
    m_send->setKeyHint(tr("Enter"));
    m_stop->setObjectName(u"stop"_s);
    m_stop->setLeadingIcon({u"stop"_s, &Theme::red, 12});
    m_stop->setKeyHint(tr("Esc"));
    setFocusPolicy(Qt::ClickFocus);
    setFocusProxy(m_edit);

    QHBoxLayout *controls = row(nullptr, {}, 8);
    controls->addWidget(makeModeSwitch(mode));
    controls->addWidget(m_picker);
    controls->addStretch();
    controls->addWidget(m_stop);
    controls->addWidget(m_send);
    QVBoxLayout *layout = column(this, {8, 8, 8, 8}, 6);
    layout->addWidget(new CompletionList(*m_edit, listFiles)); // After the history, so it sees keys first.
    layout->addWidget(m_edit);
    layout->addLayout(controls);

    connect(m_edit, &PromptEdit::submitted, this, &Composer::submitted);
    connect(m_edit, &PromptEdit::textChanged, this, &Composer::refresh);
    connect(m_edit, &PromptEdit::focusChanged, this, &Composer::refresh);
    connect(m_send, &Button::clicked, this, &Composer::submitted);
    connect(m_stop, &Button::clicked, this, &Composer::stopRequested);
    connect(m_picker, &ModelPicker::picked, this, &Composer::modelPicked);
    refresh();
}

void Composer::setWorking(bool working)
{
    m_working = working;
    refresh();
}

void Composer::setModel(const QString &id)
{
    m_picker->setModel(id);
}

void Composer::setMode(PermissionMode mode)
{
    m_modes->setValue(mode);
}

bool Composer::isInUse() const
{
    return hasDraft() || m_edit->isInUse();
}

bool Composer::hasDraft() const
{
    return !m_edit->document()->isEmpty() || m_edit->isComposing();
}

QString Composer::takeText()
{
    QString text = m_edit->text();
    m_edit->clear();
    if (isBlank(text))
        return {};
    m_history->add(text);
    return text;
}

void Composer::setHistory(const QStringList &prompts)
{
    m_history->setPrompts(prompts);
}

void Composer::restore(const QStringList &prompts)
{
    QTextCursor start(m_edit->document());
    start.insertText(prompts.join(u"\n\n") + (m_edit->document()->isEmpty() ? QString() : u"\n\n"_s));
}

QWidget *Composer::makeModeSwitch(PermissionMode initial)
{
    struct Choice {
        PermissionMode mode;
        QString label;
        QString meaning;
    };
    QList<Choice> choices{{PermissionMode::Default, tr("Ask"),
                           tr("You review each edit and approve each command that could change something.")},
                          {PermissionMode::AcceptEdits, tr("Accept edits"),
                           tr("Edits in the project are written without review. Commands still ask.")},
                          {PermissionMode::Plan, tr("Plan"),
                           tr("The model only looks, and proposes a plan for you to approve.")}};
    if (initial == PermissionMode::DontAsk)
        choices.append({initial, tr("Never ask"), tr("What your rules do not allow is denied.")});
    if (initial == PermissionMode::BypassPermissions)
        choices.append(
            {initial, tr("Bypass"), tr("Nearly everything is allowed, even leaving the sandbox.")});

    for (const Choice &choice : std::as_const(choices))
        m_modes->add(choice.mode, choice.label, u"mode-"_s + permissionModeNames.name(choice.mode))
            ->setToolTip(choice.meaning);
    m_modes->setValue(initial);
    connect(m_modes, &SegmentSwitch::picked, this,
            [this] { emit modePicked(m_modes->value<PermissionMode>()); });
    return m_modes;
}

void Composer::refresh()
{
    const bool empty = m_edit->document()->isEmpty();
    m_edit->setPlaceholderText(m_working ? tr("Queue a follow-up. @ for files, / for commands")
                                         : tr("Describe a task. @ for files, / for commands"));
    m_stop->setVisible(m_working);
    m_send->setText(m_working ? tr("Queue") : tr("Send"));
    m_send->setVisible(!m_working || !empty);
    m_send->setEnabled(!empty);
    setBox(&Theme::bg, m_edit->hasFocus() ? &Theme::accent : &Theme::control, 8);
}

} // namespace systole
