#pragma once

#include "core/protocol/Request.h"
#include "ui/composer/ModelMenu.h"
#include "ui/widgets/FramedDialog.h"

class QLineEdit;

namespace systole {

class ModelPicker;
class PromptEdit;
class SegmentSwitch;

/// Asks for the prompt, the models and the check of a set of attempts, and shows what they are likely to
/// cost.
class AttemptsDialog : public FramedDialog
{
    Q_OBJECT

public:
    struct Offer {
        Prompt prompt;
        ModelName model;
        QList<Provider> providers;
        qint64 contextTokens = 0; ///< The size of the conversation with which each attempt starts.
        ModelMenu::ListModels listModels;
    };

    AttemptsDialog(const Offer &offer, QWidget *parent);

    /// Fills in the check, unless the user has typed one.
    void suggestCheck(const QString &command);
    request::StartAttempts wanted() const;

private:
    enum class Count {};

    QWidget *makeModelRow(int index);
    void refresh();

    Offer m_offer;
    QList<ModelName> m_models;
    QList<QWidget *> m_rows;
    QList<SpanLabel *> m_costs;
    PromptEdit *m_prompt;
    SegmentSwitch *m_count;
    QLineEdit *m_check;
    TextLabel *m_total;
};

} // namespace systole
