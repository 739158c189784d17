#include "ui/approvals/QuestionDialog.h"

#include "core/base/Text.h"
#include "ui/widgets/DisplayText.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Widgets.h"

#include <QButtonGroup>
#include <QCheckBox>
#include <QLineEdit>
#include <QRadioButton>
#include <QScrollArea>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int optionIndent = 22;

void addDetail(QBoxLayout *layout, const QString &text, const QFont &font)
{
    if (isBlank(text))
        return;
    auto *label = new TextLabel(withInvisiblesShown(abridged(text, 2000)), font, &Theme::faint);
    label->setContentsMargins(optionIndent, 0, 0, 4);
    layout->addWidget(label);
}

} // namespace

QuestionDialog::QuestionDialog(const QString &requestId, const QuestionRequest &request,
                               const QString &sessionTitle, QWidget *parent)
    : DecisionDialog(requestId, parent)
    , m_request(request)
{
    const Frame frame = addFrame(tr("The model has %n question(s)", nullptr, request.questions.size()),
                                 u"chat"_s, sessionTitle, tr("Skip"), tr("Answer"));
    auto *content = new QWidget;
    QVBoxLayout *layout = column(content, {0, 4, 0, 0}, 20);
    for (const QuestionRequest::Question &question : request.questions)
        layout->addWidget(makeQuestion(question));
    layout->addStretch();

    auto *scroll = new QScrollArea;
    scroll->setWidgetResizable(true);
    scroll->setFocusPolicy(Qt::NoFocus);
    scroll->setWidget(content);
    content->setAutoFillBackground(false);
    frame.body->addWidget(scroll, 1);
    resizeWithinScreen({minimumWidth(), content->heightForWidth(minimumWidth() - 64) + 150});
    m_controls.first().options.first()->setFocus();
}

Answer QuestionDialog::approval() const
{
    Answer answer{.approved = true};
    for (qsizetype question = 0; question < m_controls.size(); ++question) {
        const Controls &controls = m_controls[question];
        QStringList chosen;
        for (qsizetype option = 0; option < controls.options.size(); ++option) {
            if (controls.options[option]->isChecked())
                chosen.append(m_request.questions[question].options[option].label);
        }
        if (const QString own = controls.ownAnswer->text().trimmed(); !own.isEmpty())
            chosen.append(own);
        answer.answers.append(chosen.join(u", "));
    }
    return answer;
}

QWidget *QuestionDialog::makeQuestion(const QuestionRequest::Question &question)
{
    auto *widget = new QWidget;
    QVBoxLayout *layout = column(widget, {}, 4);
    if (!isBlank(question.header))
        layout->addWidget(new SpanLabel({TextSpan::hint(question.header)}));
    layout->addWidget(
        new TextLabel(withInvisiblesShown(question.text), uiFont(13, QFont::DemiBold), &Theme::text));
    layout->addSpacing(4);

    Controls controls{.ownAnswer = new QLineEdit};
    auto *group = new QButtonGroup(widget);
    group->setExclusive(!question.isMultiSelect);
    for (const QuestionRequest::Option &option : question.options) {
        QAbstractButton *button =
            question.isMultiSelect ? static_cast<QAbstractButton *>(new QCheckBox) : new QRadioButton;
        button->setText(plainCaption(withInvisiblesShown(abridged(option.label.simplified(), 90))));
        group->addButton(button);
        controls.options.append(button);
        layout->addWidget(button);
        addDetail(layout, option.description, uiFont(12));
        addDetail(layout, option.preview, codeFont());
    }

    controls.ownAnswer->setObjectName(u"ownAnswer"_s);
    controls.ownAnswer->setPlaceholderText(tr("Something else"));
    controls.ownAnswer->setAccessibleName(controls.ownAnswer->placeholderText());
    layout->addWidget(controls.ownAnswer);
    if (!question.isMultiSelect) {
        connect(group, &QButtonGroup::buttonClicked, controls.ownAnswer, &QLineEdit::clear);
        connect(controls.ownAnswer, &QLineEdit::textEdited, group, [group] {
            group->setExclusive(false);
            if (QAbstractButton *chosen = group->checkedButton())
                chosen->setChecked(false);
            group->setExclusive(true);
        });
    }
    m_controls.append(controls);
    return widget;
}

} // namespace systole
