- id: certificate
  question: Does this give me a certificate?
  answer: No. Only a certification body can issue one. This check covers a sample of Annex A, and none of the standard's management clauses.
  example_message: will we be certified after this
- id: severity
  question: What is the difference between a minor and a major nonconformity?
  answer: A minor one is a control that is done only in part, or has lapsed once. A major one is a control that is not done, and it must be fixed before certification.
  example_message: what does major mean
- id: readers
  question: Who reads my documents?
  answer: A language model proposes the findings, and an auditor reviews them. Erasing this conversation erases the documents with it.
  example_message: is my evidence confidential
