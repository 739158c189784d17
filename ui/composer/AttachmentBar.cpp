#include "ui/composer/AttachmentBar.h"

#include "core/base/Async.h"
#include "core/base/Text.h"
#include "ui/composer/Attachments.h"
#include "ui/widgets/Button.h"
#include "ui/widgets/DisplayText.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Widgets.h"

#include <QLocale>
#include <QMimeData>
#include <QResizeEvent>
#include <QtConcurrentRun>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype maxAttachments = 10;
constexpr qsizetype maxPastedLength = 20'000;
constexpr int narrowestChip = 180;

QStringList filesIn(const QMimeData &data)
{
    QStringList paths;
    for (const QUrl &url : data.urls()) {
        if (url.isLocalFile())
            paths.append(url.toLocalFile());
    }
    return paths;
}

/// Returns true if `data` should be attached as an image. A spreadsheet offers a picture along with the text
/// of its cells, and the text is preferred. A browser offers a URL along with an image, and the image is
/// preferred.
bool isAnImage(const QMimeData &data)
{
    return (data.hasImage() || data.hasFormat(u"image/png"_s)) && (!data.hasText() || data.hasUrls());
}

} // namespace

AttachmentBar::AttachmentBar(QWidget *parent)
    : QWidget(parent)
    , m_chips(new QGridLayout)
    , m_problem(new TextLabel({}, uiFont(12), &Theme::red))
{
    m_problem->setObjectName(u"attachmentProblem"_s);
    m_problem->setContentsMargins(4, 0, 4, 0);
    m_chips->setSpacing(4);
    QHBoxLayout *line = row(nullptr);
    line->addLayout(m_chips);
    line->addStretch();
    QVBoxLayout *layout = column(this, {}, 4);
    layout->addLayout(line);
    layout->addWidget(m_problem);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    hide();
}

bool AttachmentBar::canAttach(const QMimeData &data)
{
    return !filesIn(data).isEmpty() || isAnImage(data) || data.text().size() > maxPastedLength;
}

void AttachmentBar::add(const QMimeData &data)
{
    if (const QStringList paths = filesIn(data); !paths.isEmpty())
        addFiles(paths);
    else if (!isAnImage(data))
        addText(tr("Pasted text"), data.text());
    else if (const QByteArray png = data.data(u"image/png"_s); !png.isEmpty())
        load({std::bind_front(attachBytes, tr("Pasted image"), png)});
    else
        load({std::bind_front(attachImage, tr("Pasted image"), data.imageData().value<QImage>())});
}

void AttachmentBar::addText(const QString &name, const QString &text)
{
    load({std::bind_front(attachText, name, text)});
}

void AttachmentBar::addFiles(const QStringList &paths)
{
    QList<Load> loads;
    for (const QString &path : paths)
        loads.append(std::bind_front(attachFile, path));
    load(loads);
}

void AttachmentBar::setAttachments(const QList<Attachment> &attachments)
{
    m_attachments = attachments;
    m_problems.clear();
    refresh();
}

bool AttachmentBar::showsProblem() const
{
    return !m_problems.isEmpty();
}

void AttachmentBar::resizeEvent(QResizeEvent *event)
{
    if (event->oldSize().width() / narrowestChip != width() / narrowestChip)
        layOutChips();
}

void AttachmentBar::load(const QList<Load> &loads)
{
    const bool wasLoading = isLoading();
    if (!wasLoading)
        m_problems.clear();
    if (m_attachments.size() + m_loads.size() + loads.size() > maxAttachments)
        m_problems.append(
            tr("Nothing was attached: a message takes at most %1 attachments.").arg(maxAttachments));
    else
        m_loads += loads;
    if (!wasLoading)
        loadNext();
}

void AttachmentBar::loadNext()
{
    if (isLoading()) {
        whenFinished(QtConcurrent::run(m_loads.constFirst()), this, [this](const Result<Attachment> &loaded) {
            m_loads.removeFirst();
            if (loaded)
                m_attachments.append(*loaded);
            else
                m_problems.append(loaded.error().message);
            loadNext();
        });
    }
    refresh();
}

void AttachmentBar::refresh()
{
    layOutChips();
    m_problem->setText(withInvisiblesShown(m_problems.join(u'\n')));
    m_problem->setVisible(showsProblem());
    setVisible(m_chips->count() > 0 || showsProblem());
    emit changed();
}

void AttachmentBar::layOutChips()
{
    clear(*m_chips);
    const auto add = [this, columns = std::max(1, width() / narrowestChip)](QWidget *chip) {
        m_chips->addWidget(chip, m_chips->count() / columns, m_chips->count() % columns);
    };
    for (qsizetype index = 0; index < m_attachments.size(); ++index)
        add(makeChip(index));
    if (isLoading())
        add(new SpanLabel({TextSpan::of({u"spinner"_s, &Theme::accent}), TextSpan::hint(tr("Attaching…"))}));
    fixTabOrder(*this);
}

QWidget *AttachmentBar::makeChip(qsizetype index)
{
    const Attachment &attachment = m_attachments.at(index);
    const QString size =
        QLocale().formattedDataSize(attachment.byteSize(), 0, QLocale::DataSizeTraditionalFormat);
    auto *label = new SpanLabel(
        {TextSpan::of({attachment.isImage() ? u"image"_s : u"file"_s}),
         {.text = abridged(attachment.name, 40), .font = uiFont(12), .gap = 6, .elision = Qt::ElideMiddle},
         {size, uiFont(11), &Theme::faint, 6}});
    label->setObjectName(u"attachment"_s);
    label->setToolTip(plainToolTip(attachment.name));
    Button *remove =
        Button::withIcon(u"cross"_s, tr("Remove %1").arg(attachment.name), u"removeAttachment"_s, 20);
    connect(remove, &Button::clicked, this, [this, index] {
        emit removed();
        QList<Attachment> kept = m_attachments;
        kept.removeAt(index);
        setAttachments(kept);
    });

    auto *chip = new Surface(&Theme::raised, nullptr, 4);
    QHBoxLayout *layout = row(chip, {6, 2, 2, 2}, 2);
    layout->addWidget(label);
    layout->addWidget(remove);
    return chip;
}

} // namespace systole
