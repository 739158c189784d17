#include "ui/team/AttemptsDialog.h"

#include "core/base/Text.h"
#include "core/settings/ModelCatalogue.h"
#include "ui/composer/ModelPicker.h"
#include "ui/composer/PromptEdit.h"
#include "ui/widgets/Formatting.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/SegmentSwitch.h"

#include <QLineEdit>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int fewRequests = 5;
constexpr int manyRequests = 30;
constexpr qint64 smallestContext = 6000;
constexpr qint64 tokensAddedByRequest = 2000;
constexpr qint64 tokensWrittenByRequest = 500;

/// Assumes that the first request fills the prompt cache, and that each later one reads from it.
double estimateCost(const Prices &prices, qint64 context, int requests)
{
    double dollars = prices.costOf({.shortCacheWrite = context, .output = tokensWrittenByRequest});
    for (int done = 1; done < requests; ++done)
        dollars += prices.costOf({.cacheRead = context + (done - 1) * tokensAddedByRequest,
                                  .shortCacheWrite = tokensAddedByRequest,
                                  .output = tokensWrittenByRequest});
    return dollars;
}

} // namespace

AttemptsDialog::AttemptsDialog(const Offer &offer, QWidget *parent)
    : FramedDialog(parent)
    , m_offer(offer)
    , m_models(maxAttempts, offer.model)
    , m_prompt(new PromptEdit(6))
    , m_count(new SegmentSwitch(28))
    , m_check(new QLineEdit)
    , m_total(new TextLabel({}, uiFont(12), &Theme::muted))
{
    const Frame frame = makeFrame(tr("Try several attempts"), {u"branch"_s, &Theme::accent}, {});
    m_prompt->setObjectName(u"attemptsPrompt"_s);
    m_prompt->setPlaceholderText(tr("The task that each attempt gets, in a draft of its own"));
    m_prompt->setAccessibleName(m_prompt->placeholderText());
    m_prompt->setPlainText(offer.prompt.text);
    m_prompt->moveCursor(QTextCursor::End);
    frame.body->addWidget(boxed(m_prompt, {8, 8, 8, 8}));

    for (int count = minAttempts; count <= maxAttempts; ++count)
        m_count->add(Count(count), tr("%n attempt(s)", nullptr, count), u"attempts%1"_s.arg(count));
    m_count->setValue(Count(minAttempts));
    frame.body->addWidget(m_count, 0, Qt::AlignLeft);
    for (int index = 0; index < maxAttempts; ++index)
        frame.body->addWidget(m_rows.emplace_back(makeModelRow(index)));
    frame.body->addStretch(1);
    m_check->setObjectName(u"attemptsCheck"_s);
    m_check->setFont(codeFont());
    m_check->setPlaceholderText(tr("A command that checks each result, such as your tests"));
    m_check->setAccessibleName(m_check->placeholderText());
    frame.body->addWidget(m_check);
    m_total->setObjectName(u"likelyCost"_s);
    frame.body->addWidget(m_total);

    frame.footer->setSpacing(8);
    frame.footer->addStretch();
    addCloseButton(frame, tr("Cancel"));
    Button *start = makeApproveButton();
    start->setText(tr("Start"));
    frame.footer->addWidget(start);
    connect(start, &Button::clicked, this, &QDialog::accept);
    connect(m_count, &SegmentSwitch::picked, this, &AttemptsDialog::refresh);
    connect(m_prompt, &QPlainTextEdit::textChanged, this, &AttemptsDialog::refresh);
    connect(m_prompt, &PromptEdit::submitted, this, [this] { focusNextChild(); });
    refresh();
    resizeWithinScreen({720, 480});
    m_prompt->setFocus();
}

void AttemptsDialog::suggestCheck(const QString &command)
{
    if (!m_check->isModified())
        m_check->setText(command);
}

request::StartAttempts AttemptsDialog::wanted() const
{
    return {{m_prompt->text(), m_offer.prompt.attachments},
            m_models.first(std::to_underlying(m_count->value<Count>())),
            m_check->text()};
}

QWidget *AttemptsDialog::makeModelRow(int index)
{
    auto *picker = new ModelPicker(m_offer.listModels);
    picker->setObjectName(u"attemptModel%1"_s.arg(index + 1));
    picker->setModel(m_offer.model, m_offer.providers);
    connect(picker, &ModelPicker::picked, this, [this, picker, index](const ModelName &model) {
        picker->setModel(m_models[index] = model, m_offer.providers);
        refresh();
    });
    auto *widget = new QWidget;
    QHBoxLayout *layout = row(widget, {}, 12);
    layout->addWidget(new SpanLabel({{tr("Attempt %1").arg(index + 1), uiFont(), &Theme::muted}}));
    layout->addWidget(picker);
    layout->addWidget(m_costs.emplace_back(new SpanLabel), 1);
    return widget;
}

void AttemptsDialog::refresh()
{
    const request::StartAttempts attempts = wanted();
    const qint64 context = std::max(m_offer.contextTokens, smallestContext);
    const auto rangeText = [](double low, double high) {
        return tr("%1 to %2").arg(costText(low), costText(high));
    };
    double low = 0;
    double high = 0;
    int unpriced = 0;
    for (int index = 0; index < maxAttempts; ++index) {
        m_rows[index]->setVisible(index < attempts.models.size());
        const auto provider = std::ranges::find(m_offer.providers, m_models[index].provider, &Provider::name);
        if (index >= attempts.models.size() || provider == m_offer.providers.end())
            continue;
        const ModelInfo model = modelOn(*provider, m_models[index].id);
        const bool isFree = provider->usesPlan() || model.isSelfHosted();
        const Prices prices = isFree ? Prices() : model.prices.value_or(Prices());
        const double least = estimateCost(prices, context, fewRequests);
        const double most = estimateCost(prices, context, manyRequests);
        low += least;
        high += most;
        unpriced += isFree || model.prices ? 0 : 1;
        m_costs[index]->setSpans({},
                                 {TextSpan::hint(provider->usesPlan() ? tr("paid by your plan")
                                                     : isFree         ? tr("on your own server")
                                                     : model.prices   ? rangeText(least, most)
                                                                      : tr("price unknown"))});
    }
    m_total->setText((unpriced == attempts.models.size()
                          ? tr("The cost is unknown.")
                          : tr("Likely cost: %1, if each attempt takes %2 to %3 requests.")
                                .arg(rangeText(low, high))
                                .arg(fewRequests)
                                .arg(manyRequests))
                     + u' ' + tr("It counts against the session's cap."));
    setApprovable(!isBlank(attempts.prompt.text));
}

} // namespace systole
