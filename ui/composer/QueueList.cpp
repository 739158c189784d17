#include "ui/composer/QueueList.h"

#include "ui/widgets/Button.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/LineList.h"
#include "ui/widgets/Widgets.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int queueRowHeight = 24;
constexpr int maxVisiblePrompts = 4;

} // namespace

QueueList::QueueList(QWidget *parent)
    : QWidget(parent)
    , m_count(new SpanLabel)
    , m_lines(new LineList(queueRowHeight, maxVisiblePrompts))
{
    setObjectName(u"queue"_s);
    auto *sendNow = new Button(tr("Send now"), Button::Look::Link);
    sendNow->setObjectName(u"sendNow"_s);
    sendNow->setHeight(24);
    connect(sendNow, &Button::clicked, this, &QueueList::sendNowRequested);
    QHBoxLayout *heading = row(nullptr, {}, 8);
    heading->addWidget(m_count);
    heading->addWidget(sendNow);
    heading->addStretch();
    QVBoxLayout *layout = column(this);
    layout->addLayout(heading);
    layout->addWidget(m_lines);
    hide();
}

void QueueList::present(const QList<Prompt> &prompts)
{
    m_count->setSpans({TextSpan::of({u"clock"_s, &Theme::faint}),
                       TextSpan::hint(tr("%n queued", nullptr, prompts.size()))});
    QList<QWidget *> lines;
    for (const Prompt &prompt : prompts)
        lines.append(makeLine(prompt));
    m_lines->setLines(lines);
    setVisible(!prompts.isEmpty());
}

QWidget *QueueList::makeLine(const Prompt &prompt)
{
    TextSpans text{{prompt.text.left(400).simplified(), uiFont(12), &Theme::muted}};
    if (!prompt.attachments.isEmpty())
        text += {TextSpan::of({u"paperclip"_s, &Theme::faint, 12}),
                 TextSpan::hint(QString::number(prompt.attachments.size()), 2)};
    Button *edit = Button::withIcon(u"pencil"_s, tr("Edit this queued message"), u"editQueued"_s, 24);
    Button *remove = Button::withIcon(u"cross"_s, tr("Remove this queued message"), u"removeQueued"_s, 24);
    connect(edit, &Button::clicked, this, [this, prompt] { emit editRequested(prompt); });
    connect(remove, &Button::clicked, this, [this, prompt] { emit removalRequested(prompt); });

    auto *line = new QWidget;
    QHBoxLayout *layout = row(line, {22, 0, 0, 0}, 2);
    layout->addWidget(new SpanLabel(text), 1);
    layout->addWidget(edit);
    layout->addWidget(remove);
    return line;
}

} // namespace systole
