#include "ui/settings/DoctorDialog.h"

#include "ui/widgets/Widgets.h"

#include <QClipboard>
#include <QGridLayout>
#include <QGuiApplication>
#include <QScrollArea>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

Icon iconFor(Diagnosis::State state)
{
    switch (state) {
    case Diagnosis::State::Passed:
        return {u"check-circle"_s, &Theme::green};
    case Diagnosis::State::Skipped:
        return {u"minus"_s, &Theme::faint};
    case Diagnosis::State::Warning:
        return {u"alert"_s, &Theme::amberMark};
    case Diagnosis::State::Failed:
        break;
    }
    return {u"cross"_s, &Theme::red};
}

} // namespace

DoctorDialog::DoctorDialog(Backend &backend, const Provider &provider, QWidget *parent)
    : FramedDialog(parent)
    , m_backend(backend)
    , m_provider(provider)
    , m_list(new QScrollArea)
    , m_play(makeButton(tr("Play a test conversation"), u"playConversation"_s))
{
    setAttribute(Qt::WA_DeleteOnClose);
    const Frame frame =
        makeFrame(tr("Check the set-up"), {u"check-circle"_s, &Theme::accent, 16}, provider.title);
    m_list->setWidgetResizable(true);
    m_list->setFrameShape(QFrame::NoFrame);
    m_list->setWidget(new TextLabel(tr("Checking…")));
    frame.body->addWidget(m_list, 1);
    frame.body->addWidget(new TextLabel(backend.testConversationOffer(provider), uiFont(12)));

    Button *copy = makeButton(tr("Copy the report"), u"copyReport"_s);
    copy->setToolTip(tr("The report holds no secret, so it can go into a bug report."));
    frame.footer->addWidget(copy);
    frame.footer->addStretch();
    addCloseButton(frame, tr("Close"))->setFocus();
    frame.footer->addWidget(m_play);
    resizeWithinScreen({680, 600});

    connect(copy, &Button::clicked, this,
            [this] { QGuiApplication::clipboard()->setText(reportOf(m_setUp + m_conversation)); });
    connect(m_play, &Button::clicked, this, &DoctorDialog::play);
    whenFinished(backend.checkSetUp({}, provider), this, [this](const Diagnoses &diagnoses) {
        m_setUp = diagnoses;
        showDiagnoses();
    });
}

void DoctorDialog::play()
{
    m_play->setEnabled(false);
    m_conversation = {{tr("Conversation"), Diagnosis::State::Skipped, tr("Waiting for the model…")}};
    showDiagnoses();
    whenFinished(m_backend.playTestConversation(m_provider, this), this, [this](const Diagnoses &diagnoses) {
        m_play->setEnabled(true);
        m_conversation = diagnoses;
        showDiagnoses();
    });
}

void DoctorDialog::showDiagnoses()
{
    auto *content = new QWidget;
    auto *grid = new QGridLayout(content);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(16);
    grid->setColumnStretch(1, 1);
    for (const Diagnosis &diagnosis : m_setUp + m_conversation) {
        const int row = grid->rowCount();
        auto *subject = new SpanLabel(
            {TextSpan::of(iconFor(diagnosis.state)), {diagnosis.subject, uiFont(13, QFont::DemiBold)}});
        auto *text = new TextLabel(diagnosis.text);
        text->setTextInteractionFlags(Qt::TextSelectableByMouse);
        text->setAccessibleName(reportOf({diagnosis}));
        grid->addWidget(subject, row, 0, Qt::AlignTop);
        grid->addWidget(text, row, 1);
    }
    grid->setRowStretch(grid->rowCount(), 1);
    m_list->setWidget(content);
    content->setAutoFillBackground(false);
}

} // namespace systole
