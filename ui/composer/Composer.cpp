#include "ui/composer/Composer.h"

#include "ui/composer/AttachmentBar.h"
#include "ui/composer/ModelPicker.h"
#include "ui/composer/PromptEdit.h"
#include "ui/composer/PromptHistory.h"
#include "ui/widgets/DisplayText.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/SegmentSwitch.h"
#include "ui/widgets/Shortcuts.h"

#include <QFileDialog>
#include <QKeyEvent>
#include <QMimeData>
#include <QTextBlock>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int margin = 8;
constexpr int smallestWidth = 340;
constexpr int roomyWidth = 560;
constexpr int roomForTabHint = 90;

/// A text box that passes pasted or dropped files and images to the AttachmentBar.
class MessageEdit : public PromptEdit
{
public:
    explicit MessageEdit(AttachmentBar &attachments)
        : m_attachments(attachments)
    {
        setFont(zoomed(uiFont()));
    }

protected:
    void changeEvent(QEvent *event) override
    {
        if (const QFont wanted = zoomed(uiFont());
            event->type() == QEvent::FontChange && font().pixelSize() != wanted.pixelSize())
            setFont(wanted);
        else
            PromptEdit::changeEvent(event);
    }

    bool canInsertFromMimeData(const QMimeData *data) const override
    {
        return PromptEdit::canInsertFromMimeData(data) || AttachmentBar::canAttach(*data);
    }

    void insertFromMimeData(const QMimeData *data) override
    {
        if (AttachmentBar::canAttach(*data))
            m_attachments.add(*data);
        else
            PromptEdit::insertFromMimeData(data);
    }

    /// Reports the drop as a copy, because a file manager deletes a file that it believes was moved.
    void dropEvent(QDropEvent *event) override
    {
        PromptEdit::dropEvent(event);
        if (AttachmentBar::canAttach(*event->mimeData())) {
            event->setDropAction(Qt::CopyAction);
            setFocus();
        }
    }

private:
    AttachmentBar &m_attachments;
};

} // namespace

Composer::Composer(PermissionMode mode, ModelPicker *modelPicker, const CompletionList::Sources &completions,
                   const PromptHistory::Source &otherPrompts, QWidget *parent)
    : Surface(&Theme::bg, {}, parent)
    , m_attachments(new AttachmentBar)
    , m_edit(new MessageEdit(*m_attachments))
    , m_history(new PromptHistory(*m_edit, otherPrompts, this))
    , m_editNotice(makeEditNotice())
    , m_commandNotice(new TextLabel({}, uiFont(12), &Theme::amber))
    , m_attach(Button::withIcon(u"paperclip"_s, tr("Attach files or images"), u"attach"_s))
    , m_picker(modelPicker)
    , m_send(new Button(tr("Send"), Button::Look::Primary))
    , m_stop(new Button(tr("Stop")))
    , m_modes(new SegmentSwitch(28))
    , m_controls(row(nullptr, {}, 4))
{
    m_edit->setObjectName(u"prompt"_s);
    m_commandNotice->setObjectName(u"commandNotice"_s);
    m_commandNotice->setContentsMargins(4, 0, 4, 0);
    m_send->setObjectName(u"send"_s);
    m_stop->setObjectName(u"stop"_s);
    m_stop->setLeadingIcon({u"stop"_s, &Theme::red, 12});
    setFocusPolicy(Qt::ClickFocus);
    setFocusProxy(m_edit);
    setMinimumWidth(smallestWidth);

    m_controls->addWidget(m_attach);
    m_controls->addWidget(makeModeSwitch(mode));
    m_controls->addWidget(m_picker);
    m_controls->addStretch();
    m_controls->addWidget(m_stop);
    m_controls->addWidget(m_send);
    QVBoxLayout *layout = column(this, {margin, margin, margin, margin}, 6);
    // The list is created after the history, so that the list's event filter sees key presses first.
    layout->addWidget(new CompletionList(*m_edit, completions));
    layout->addWidget(m_editNotice);
    layout->addWidget(m_commandNotice);
    layout->addWidget(m_attachments);
    layout->addWidget(m_edit);
    layout->addLayout(m_controls);

    connect(m_edit, &PromptEdit::submitted, this, &Composer::submitted);
    connect(m_edit, &PromptEdit::textChanged, this, &Composer::refresh);
    connect(m_edit, &PromptEdit::textChanged, this, &Composer::changed);
    connect(m_attachments, &AttachmentBar::changed, this, &Composer::onAttachmentsChanged);
    connect(m_attachments, &AttachmentBar::removed, m_edit, qOverload<>(&QWidget::setFocus));
    connect(m_attach, &Button::clicked, this, &Composer::pickAttachments);
    connect(m_edit, &PromptEdit::focusChanged, this, &Composer::refresh);
    connect(m_send, &Button::clicked, this, &Composer::submitted);
    connect(m_stop, &Button::clicked, this, &Composer::stopRequested);
    refresh();
}

Composer::~Composer()
{
    m_edit->disconnect(this); // ~QWidget() clears the focus of its proxy, which would emit focusChanged().
}

void Composer::setWorking(bool working)
{
    m_working = working;
    refresh();
}

void Composer::setEditNoticeVisible(bool editsEarlier)
{
    m_editNotice->setVisible(editsEarlier);
}

void Composer::suggest(const QString &prompt)
{
    // A model wrote the suggestion, so two keys must not be enough to run it outside the sandbox.
    m_edit->setSuggestion(userCommandIn(prompt) ? QString() : prompt);
    refresh();
}

bool Composer::offersDraft() const
{
    return m_modeButtons.value(PermissionMode::Draft)->isEnabled();
}

void Composer::pickMode(PermissionMode mode)
{
    m_modeButtons.value(mode)->click();
}

void Composer::pickNextMode()
{
    auto next = m_modeButtons.constFind(m_modes->value<PermissionMode>());
    do {
        next = ++next == m_modeButtons.cend() ? m_modeButtons.cbegin() : next;
    } while (!next.value()->isEnabled());
    next.value()->click();
}

void Composer::setDraftProblem(const QString &problem)
{
    Button *draft = m_modeButtons.value(PermissionMode::Draft);
    // The button stays enabled while it is checked, because it is then the switch's only Tab stop.
    draft->setEnabled(problem.isEmpty() || draft->isChecked());
    draft->setToolTip(
        problem.isEmpty()
            ? tr("The model edits and runs commands freely on a private copy. You review it all at once.")
            : plainToolTip(problem));
    draft->setAccessibleDescription(problem);
}

void Composer::setMode(PermissionMode mode)
{
    if (mode != PermissionMode::Plan)
        m_modeBeforePlan = mode;
    m_modes->setValue(mode);
    refresh();
}

bool Composer::isInUse() const
{
    return !isEmpty() || m_edit->isInUse();
}

Prompt Composer::prompt() const
{
    return {m_edit->text(), m_attachments->attachments()};
}

Prompt Composer::unsent() const
{
    QStringList texts = m_history->unsent();
    if (!m_history->showsEarlierPrompt())
        texts.append(m_edit->text());
    texts.removeAll(QString());
    return {texts.join(u"\n\n"), m_attachments->attachments()};
}

Prompt Composer::takePrompt()
{
    Prompt taken = prompt();
    m_edit->clear();
    m_attachments->setAttachments({});
    if (!taken.text.trimmed().isEmpty())
        m_history->add(taken.text);
    return taken;
}

void Composer::restore(const Prompt &prompt)
{
    if (!prompt.text.isEmpty())
        QTextCursor(m_edit->document())
            .insertText(prompt.text + (m_edit->document()->isEmpty() ? QString() : u"\n\n"_s));
    if (!prompt.attachments.isEmpty())
        m_attachments->setAttachments(prompt.attachments + m_attachments->attachments());
}

void Composer::setHistory(const QStringList &prompts)
{
    m_history->setPrompts(prompts);
}

void Composer::whenReady(const std::function<void()> &send)
{
    if (m_attachments->isLoading())
        m_waitingSend = send;
    else
        send();
}

void Composer::attach(const QMimeData &data)
{
    m_attachments->add(data);
    setFocus();
}

void Composer::attachText(const QString &name, const QString &text)
{
    m_attachments->addText(name, text);
    setFocus();
}

void Composer::pickAttachments()
{
    auto *dialog = new QFileDialog(this, tr("Attach files or images"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFiles);
    connect(dialog, &QFileDialog::filesSelected, m_attachments, &AttachmentBar::addFiles);
    dialog->open();
}

void Composer::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Escape && !m_editNotice->isHidden())
        emit editCancelled();
    else
        event->ignore();
}

void Composer::resizeEvent(QResizeEvent *)
{
    refresh();
}

QWidget *Composer::makeEditNotice() const
{
    auto *cancel = new Button(tr("Cancel"), Button::Look::Link);
    cancel->setObjectName(u"cancelEdit"_s);
    cancel->setHeight(24);
    connect(cancel, &Button::clicked, this, &Composer::editCancelled);
    auto *notice = new QWidget;
    notice->setObjectName(u"editNotice"_s);
    QHBoxLayout *layout = row(notice, {4, 0, 0, 0}, 8);
    layout->addWidget(new SpanLabel({TextSpan::of({u"branch"_s, &Theme::accent})}));
    layout->addWidget(
        new TextLabel(tr("Sending branches the conversation at this message. Files stay as they are."),
                      uiFont(12)),
        1);
    layout->addWidget(cancel);
    notice->hide();
    return notice;
}

QWidget *Composer::makeModeSwitch(PermissionMode initial)
{
    struct Choice {
        PermissionMode mode;
        QString label;
        QString meaning;
    };

    QList<Choice> choices{{PermissionMode::Default, tr("Ask"),
                           tr("You review each change to a file, whether an edit or a command makes it.")},
                          {PermissionMode::Draft, tr("Draft"), {}},
                          {PermissionMode::AcceptEdits, tr("Accept edits"),
                           tr("Changes to the project are written without review. The network still asks.")},
                          {PermissionMode::Auto, tr("Auto"),
                           tr("Like Accept edits, and a model decides on most other questions.")},
                          {PermissionMode::Plan, tr("Plan"),
                           tr("The model only looks, and proposes a plan for you to approve.")}};
    if (initial == PermissionMode::DontAsk)
        choices.append({initial, tr("Never ask"), tr("What your rules do not allow is denied.")});
    if (initial == PermissionMode::BypassPermissions)
        choices.append(
            {initial, tr("Bypass"), tr("Nearly everything is allowed, even leaving the sandbox.")});

    for (const Choice &choice : std::as_const(choices)) {
        Button *button =
            m_modes->add(choice.mode, choice.label, u"mode-"_s + permissionModeNames.name(choice.mode));
        button->setToolTip(choice.meaning);
        m_modeButtons.insert(choice.mode, button);
    }
    setDraftProblem({});
    m_modes->setValue(initial);
    m_modeBeforePlan = initial == PermissionMode::Plan ? m_modeBeforePlan : initial;
    connect(m_modes, &SegmentSwitch::picked, this,
            [this] { emit modePicked(m_modes->value<PermissionMode>()); });
    return m_modes;
}

bool Composer::isEmpty() const
{
    return m_edit->document()->isEmpty() && !m_edit->isComposing() && m_attachments->attachments().isEmpty()
        && !m_attachments->isLoading();
}

void Composer::onAttachmentsChanged()
{
    refresh();
    emit changed();
    if (m_attachments->isLoading())
        return;
    if (const auto send = std::exchange(m_waitingSend, {}); send && !m_attachments->showsProblem())
        send();
}

void Composer::refresh()
{
    const bool empty = isEmpty();
    const bool roomy = width() >= roomyWidth;
    m_send->setKeyHint(roomy ? tr("Enter") : QString());
    m_stop->setKeyHint(roomy ? shortcutText(*this, u"stop"_s) : QString());
    m_edit->setPlaceholderText(m_working ? tr("Queue a follow-up. @ for files, / for commands")
                                   : !m_edit->suggestion().isEmpty()
                                   ? tr("%1  (Tab)")
                                         .arg(fontMetrics().elidedText(m_edit->suggestion(), Qt::ElideRight,
                                                                       width() - roomForTabHint))
                                   : tr("Describe a task. @ for files, / for commands"));
    m_stop->setVisible(m_working);
    const bool isCommand = userCommandIn(m_edit->document()->firstBlock().text()).has_value();
    m_commandNotice->setVisible(isCommand);
    m_commandNotice->setText(
        m_modes->value<PermissionMode>() == PermissionMode::Draft
            ? tr("Runs in the draft, without the sandbox. The model gets the output.")
            : tr("Runs on your real files, without the sandbox. The model gets the output."));
    m_send->setText(isCommand ? tr("Run") : m_working ? tr("Queue") : tr("Send"));
    m_send->setVisible(!m_working || (!empty && roomy));
    m_send->setEnabled(!empty);
    setBox(&Theme::bg, m_edit->hasFocus() ? &Theme::accent : &Theme::control, 8);
    placeModeSwitch();
}

/// Moves the mode switch to a line of its own if the controls do not fit on one line.
void Composer::placeModeSwitch()
{
    int needed = 2 * margin;
    for (const QWidget *control :
         std::initializer_list<QWidget *>{m_attach, m_modes, m_picker, m_stop, m_send})
        needed += control->isHidden() ? 0 : control->sizeHint().width() + m_controls->spacing();
    const bool fits = needed <= width();
    if (fits == (m_controls->indexOf(m_modes) >= 0))
        return;
    auto *lines = static_cast<QBoxLayout *>(layout());
    (fits ? lines : m_controls)->removeWidget(m_modes);
    if (fits)
        m_controls->insertWidget(1, m_modes);
    else
        lines->insertWidget(lines->count() - 1, m_modes, 0, Qt::AlignLeft);
}

} // namespace systole
